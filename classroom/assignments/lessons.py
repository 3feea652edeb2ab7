"""Phonics lessons: those on offer to a teacher, what they are called, and where a class is."""

from collections import ChainMap
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments.ladder_requests import CHAINS
from classroom.kinds import PHONICS
from classroom.languages import say
from classroom.models import Assignment, PhonicsSequence, SchoolClass, Teacher
from ladders.languages import language_of
from ladders.phonics.boxes import letters_of
from ladders.phonics.registry import phonics_of
from ladders.phonics.schemes import (
    Lesson,
    Scheme,
    built_in_schemes,
    find_lesson,
    scheme_data,
)

USUAL_STAGE = 2  # the first with words enough for any chain


def schemes_for(teacher: Teacher | None) -> list[Scheme]:
    own = PhonicsSequence.objects.visible_to(teacher).defer("text")
    return [*built_in_schemes(), *(sequence.scheme for sequence in own)]


def _stages(language: str) -> tuple[Lesson, ...]:
    own = (each for each in built_in_schemes() if each.is_own_stages)
    return next(each.lessons for each in own if each.language == language)


def usual_lesson(language: str) -> Lesson:
    return _stages(language)[USUAL_STAGE]


def lesson_or_refusal(teacher: Teacher | None, name: str) -> Lesson:
    if found := find_lesson(name, schemes_for(teacher)):
        return found[1]
    raise ValidationError({"lesson": _("There is no such lesson.")})


def lesson_options(lesson: Lesson) -> dict[str, Any]:
    """The options of an assignment for this lesson."""
    return {
        "lesson": lesson.name,
        "graphemes": list(lesson.graphemes),
        "blends": lesson.blends,
        "held_back": list(lesson.held_back),
    }


def suited_to(lesson: Lesson, asked: dict[str, Any]) -> dict[str, Any]:
    """A request's fields, with the lesson's length, steps and focus where it gives none."""
    name_of = phonics_of(lesson.language).name_of
    focus = [pair for pair in lesson.subject if name_of(pair) in lesson.graphemes]
    usual = {"length": lesson.sounds, "steps": CHAINS.steps, "focus": focus}
    return usual | asked | {"flexible": [name for name in usual if name not in asked]}


def lesson_of(assignment: Assignment, schemes: list[Scheme]) -> Lesson:
    """An assignment's lesson with what it stores, whatever has since become of its scheme."""
    language, taught = language_of(assignment.lexicon).code, set(assignment.graphemes)
    found = find_lesson(assignment.lesson, schemes)
    stage = (each for each in _stages(language) if set(each.graphemes) == taught)
    return replace(
        found[1] if found else next(stage, Lesson("", "", (), language)),
        graphemes=tuple(assignment.graphemes),
        blends=assignment.blends,
        held_back=tuple(assignment.held_back),
    )


def latest_chains(school_class: SchoolClass) -> Assignment | None:
    return _chains_so_far(school_class).first()


def _chains_so_far(school_class: SchoolClass) -> QuerySet[Assignment]:
    """The newest first. A series is planned ahead, so each of its days counts once it opens."""
    has_come = Q(series=None) | Q(assigned_at__isnull=False, opens_at__lte=timezone.now())
    came_at = Case(When(series=None, then="created_at"), default="opens_at")
    chains = school_class.assignments.filter(has_come, kind=PHONICS.name, deleted_at=None)
    return chains.order_by(came_at.desc(), "-pk")


def lesson_of_class(school_class: SchoolClass, schemes: list[Scheme]) -> Lesson:
    """The lesson that its series has reached, else the one that it remembers.

    Failing those, that of its latest chains, or a usual start.
    """
    newest = _chains_so_far(school_class).filter(whole_class=True).first()
    name = newest.lesson if newest and newest.series_id else school_class.lesson
    if found := find_lesson(name, schemes):
        return found[1]
    latest = latest_chains(school_class)
    if latest:
        return lesson_of(latest, schemes)
    return usual_lesson(language_of(school_class.lexicon).code)


def remember_lesson(assignment: Assignment) -> None:
    """The newest chains for the whole class say where it is. A group's catching up does not."""
    school_class = assignment.school_class
    if not assignment.ladder_kind.by_sound or (school_class.lesson and not assignment.whole_class):
        return
    newer = school_class.assignments.filter(pk__gt=assignment.pk, series=None, deleted_at=None)
    if (
        not assignment.series_id
        and not newer.filter(kind=assignment.kind, whole_class=True).exists()
    ):
        school_class.lesson = assignment.lesson
        school_class.save(update_fields=["lesson"])


def grapheme_label(pair: str, language: str) -> str:
    """Its letters, and an example unless it is their first sound: "ea (head)"."""
    letters = letters_of(pair)
    examples = ChainMap(phonics_of(language).examples, scheme_data(language).get("examples", {}))
    return f"{letters} ({examples[pair]})" if pair != letters and pair in examples else letters


def taught_line(graphemes: Iterable[str]) -> str:
    """The letters of each, once, whatever sounds they make."""
    return " ".join(dict.fromkeys(map(letters_of, graphemes)))


def scheme_label(scheme: Scheme) -> str:
    return _("Laddergram’s stages") if scheme.is_own_stages else scheme.title


def lesson_label(scheme: Scheme, lesson: Lesson) -> str:
    if lesson.title:
        return say(lesson.title)
    subject = lesson.about or ", ".join(grapheme_label(p, scheme.language) for p in lesson.subject)
    if lesson.is_review:
        subject = _("review of %(graphemes)s") % {"graphemes": subject} if subject else _("review")
    elif lesson.teaches_blends:
        subject = ", ".join(filter(None, [subject, _("blends")]))
    values = {"number": lesson.id, "subject": subject or _("longer words")}
    if not scheme.in_phases:
        return _("%(number)s: %(subject)s") % values
    values["phase"], _dot, values["number"] = lesson.id.partition(".")
    if values["number"].isdigit():
        return _("Phase %(phase)s, set %(number)s: %(subject)s") % values
    return _("Phase %(phase)s: %(subject)s") % values


def lesson_title(assignment: Assignment, teacher: Teacher) -> list[str]:
    """The names of its scheme and its lesson. Empty if she ticked the graphemes herself."""
    found = assignment.lesson and find_lesson(assignment.lesson, schemes_for(teacher))
    return [scheme_label(found[0]), lesson_label(*found)] if found else []
