"""The ladders that a class is taught today."""

from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments import lessons
from classroom.assignments.agenda import STALE_AFTER
from classroom.assignments.ladder_requests import LadderRequest, find
from classroom.assignments.overview import summaries
from classroom.assignments.rules import rules_of
from classroom.kinds import CARROLL, PHONICS
from classroom.kinds.base import Kind
from classroom.models import Assignment, SchoolClass, Teacher
from classroom.teaching.ladder_sets import Ladder, LadderSet, stored_set, unstored_set
from ladders import GaveUp, NoPuzzle, daily
from ladders.languages import language_of

ASSIGNMENTS_LOOKED_AT = 20


def todays_set(teacher: Teacher, school_class: SchoolClass) -> LadderSet:
    day = timezone.localdate(timezone=school_class.zone)
    return (
        _assigned(teacher, school_class, day)
        or _chain(teacher, school_class, day)
        or _daily(school_class, day)
    )


def _assigned(teacher: Teacher, school_class: SchoolClass, day: date) -> LadderSet | None:
    """Never a test, whose answers one click would put before the class."""
    midnight = datetime.combine(day, time(), school_class.zone)
    next_midnight = midnight + timedelta(days=1)
    assigned = (
        Assignment.objects.visible_to(teacher)
        .filter(school_class=school_class, assigned_at__isnull=False)
        .exclude(mode=Assignment.Mode.TEST)
        .annotate(opens=Coalesce("opens_at", "assigned_at"))
        .filter(opens__lt=next_midnight)
        .order_by("-whole_class", "-opens", "-pk")
    )
    todays = assigned.filter(
        Q(opens__gte=midnight) | Q(due_at__gte=midnight, due_at__lt=next_midnight)
    )
    still_open = assigned.filter(
        Q(due_at__gte=midnight) | Q(due_at=None, opens__gte=midnight - STALE_AFTER)
    )
    of_a_series = assigned.filter(series__isnull=False, whole_class=True, opens__gte=midnight)
    unfinished = [
        row.assignment
        for row in summaries(school_class, list(still_open[:ASSIGNMENTS_LOOKED_AT]))
        if row.done < max(row.pupils, 1)
    ]
    sets = map(stored_set, [*of_a_series[:1], *todays[:ASSIGNMENTS_LOOKED_AT], *unfinished])
    return next((each for each in sets if each.ladders), None)


def _empty_set(school_class: SchoolClass, kind: Kind, lexicon: str, **options: Any) -> LadderSet:
    words = {"avoid": school_class.avoid, "allowed": school_class.allowed}
    empty = unstored_set(kind, lexicon, _("Today’s ladder"), [], **words, **options)
    return replace(empty, language=school_class.language)


def _chain(teacher: Teacher, school_class: SchoolClass, day: date) -> LadderSet | None:
    """A chain for the lesson that the class has reached, if it does phonics."""
    if not (school_class.lesson or lessons.latest_chains(school_class)):
        return None
    lesson = lessons.lesson_of_class(school_class, lessons.schemes_for(teacher))
    is_own_language = language_of(school_class.lexicon).code == lesson.language
    lexicon = school_class.lexicon if is_own_language else lesson.language
    moves = PHONICS.usual_moves(lesson.graphemes, lesson.language, lesson.blends)
    empty = _empty_set(
        school_class, PHONICS, lexicon, moves=moves, **lessons.lesson_options(lesson)
    )
    request = LadderRequest(**lessons.suited_to(lesson, {}), seed=day.toordinal())
    with suppress(NoPuzzle, GaveUp):  # a scheme's first lessons make too few words
        found = find(PHONICS, rules_of(empty.assignment), request)
        return replace(empty, ladders=[Ladder.of(each) for each in found.ladders])
    return None


def _daily(school_class: SchoolClass, day: date) -> LadderSet:
    """Its key keeps to words that children know, though any real word may be called out."""
    empty = _empty_set(school_class, CARROLL, school_class.lexicon)
    rules = rules_of(empty.assignment)
    if school_class.simple_board or school_class.lesson:
        request = LadderRequest(preset="first", seed=day.toordinal())
        key = find(CARROLL, rules, request).ladders[0].key
    else:
        key = daily(replace(rules, level="everyday"), day).key
    return replace(empty, ladders=[Ladder(key)])
