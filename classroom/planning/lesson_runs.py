"""The phonics lessons that a series runs through."""

from django.db.models.functions import Now

from classroom.assignments.lessons import (
    latest_chains,
    lesson_of_class,
    lesson_or_refusal,
    schemes_for,
    usual_lesson,
)
from classroom.models import SchoolClass, Series, Teacher
from ladders.phonics.schemes import Lesson, Scheme, find_lesson

MAX_DAYS_PER_LESSON = 10
DAYS_FOR_A_LESSON = 2  # one to meet its grapheme, one to practise it
DAYS_FOR_A_SET = 5  # of several graphemes, as in a stage or a phase


def next_lesson(school_class: SchoolClass, schemes: list[Scheme]) -> Lesson:
    """The one after the class's, or after the last that a series already plans for it."""
    planned = school_class.assignments.filter(
        series__source=Series.Source.LESSONS, whole_class=True, deleted_at=None, opens_at__gt=Now()
    )
    last = planned.order_by("opens_at").values_list("lesson", flat=True).last()
    current = lesson_of_class(school_class, schemes)
    found = find_lesson(last or current.name, schemes)
    if found is None:  # she ticked the graphemes herself
        return usual_lesson(current.language)
    if not (last or school_class.lesson or latest_chains(school_class)):
        return found[1]  # the class has yet to begin
    lessons = found[0].lessons
    return lessons[min(lessons.index(found[1]) + 1, len(lessons) - 1)]


def lessons_from(
    teacher: Teacher, school_class: SchoolClass, first: str, days_per_lesson: int
) -> list[Lesson]:
    """A lesson for each day, from the one of this name to the end of its scheme."""
    schemes = schemes_for(teacher)
    lesson = lesson_or_refusal(teacher, first) if first else next_lesson(school_class, schemes)
    scheme = next(each for each in schemes if lesson in each.lessons)
    is_in_sets = scheme.is_own_stages or scheme.in_phases
    days = days_per_lesson or (DAYS_FOR_A_SET if is_in_sets else DAYS_FOR_A_LESSON)
    return [each for each in scheme.lessons[scheme.lessons.index(lesson) :] for _ in range(days)]
