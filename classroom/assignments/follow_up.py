"""From the graphemes that pupils confuse to chains that practise them."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils import translation
from django.utils.translation import gettext as _

from classroom.assignments.ladder_requests import CHAINS
from classroom.assignments.lessons import (
    latest_chains,
    lesson_of,
    lesson_of_class,
    lesson_options,
    schemes_for,
    usual_lesson,
)
from classroom.assignments.options import create_assignment
from classroom.errors import Refusal
from classroom.kinds import PHONICS
from classroom.models import Assignment, Pupil, SchoolClass, Teacher
from ladders import Message
from ladders.errors import gettext_noop
from ladders.phonics.registry import phonics_of

NAMED_IN_TITLE = 6


def make_follow_up(
    teacher: Teacher, school_class: SchoolClass, pupils: Iterable[Pupil], graphemes: Iterable[str]
) -> Assignment:
    """A draft for these pupils (for the whole class if none), whose chains a job then finds."""
    pupils, latest = list(pupils), latest_chains(school_class)
    lexicon = latest.lexicon if latest else school_class.lexicon
    phonics, schemes = phonics_of(lexicon), schemes_for(teacher)
    practise = [each for each in dict.fromkeys(graphemes) if each in phonics.graphemes]
    if not practise:
        raise Refusal(Message(gettext_noop("Choose a grapheme to practise.")))
    with translation.override(school_class.language):
        title = _("Practise %(graphemes)s") % {"graphemes": ", ".join(practise[:NAMED_IN_TITLE])}
    lesson = lesson_of_class(school_class, schemes)
    if lesson.language != phonics.language.code:
        lesson = lesson_of(latest, schemes) if latest else usual_lesson(phonics.language.code)
    options = lesson_options(lesson) | {
        "kind": PHONICS.name,
        "title": title,
        "lexicon": lexicon,
        "graphemes": [*lesson.graphemes, *practise],
        "whole_class": not pupils,
        "pupils": pupils,
    }
    return create_assignment(teacher, school_class, options, replace(CHAINS, practise=practise))
