"""From the graphemes that pupils confuse to chains that practise them."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils import translation
from django.utils.translation import gettext as _

from classroom.assignments.ladder_requests import CHAINS
from classroom.assignments.lessons import (
    latest_chains,
    lesson_of_class,
    lesson_options,
    schemes_for,
)
from classroom.assignments.options import create_assignment
from classroom.errors import Refusal
from classroom.kinds import PHONICS
from classroom.models import Assignment, Pupil, SchoolClass, Teacher
from ladders import Message
from ladders.errors import gettext_noop
from ladders.languages import ENGLISH, language_of
from ladders.phonics.english import GRAPHEMES

NAMED_IN_TITLE = 6


def make_follow_up(
    teacher: Teacher, school_class: SchoolClass, pupils: Iterable[Pupil], graphemes: Iterable[str]
) -> Assignment:
    """A draft for these pupils (for the whole class if none), whose chains a job then finds."""
    practise = [grapheme for grapheme in dict.fromkeys(graphemes) if grapheme in GRAPHEMES]
    if not practise:
        raise Refusal(Message(gettext_noop("Choose a grapheme to practise.")))
    pupils, latest = list(pupils), latest_chains(school_class)
    lexicon = latest.lexicon if latest else school_class.lexicon
    with translation.override(school_class.language):
        title = _("Practise %(graphemes)s") % {"graphemes": ", ".join(practise[:NAMED_IN_TITLE])}
    lesson = lesson_of_class(school_class, schemes_for(teacher))
    options = lesson_options(lesson) | {
        "kind": PHONICS.name,
        "title": title,
        "lexicon": lexicon if language_of(lexicon).has_phonics else ENGLISH.code,
        "graphemes": [*lesson.graphemes, *practise],
        "whole_class": not pupils,
        "pupils": pupils,
    }
    return create_assignment(teacher, school_class, options, replace(CHAINS, practise=practise))
