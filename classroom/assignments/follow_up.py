"""From the graphemes that pupils confuse to chains that practise them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.utils import translation
from django.utils.translation import gettext as _

from classroom.assignments.ladder_requests import CHAINS, LadderRequest
from classroom.assignments.lessons import (
    grapheme_label,
    latest_chains,
    lesson_of,
    lesson_of_class,
    lesson_options,
    schemes_for,
    usual_lesson,
)
from classroom.assignments.options import create_assignment
from classroom.errors import Refusal
from classroom.kinds import PHONICS, SPELLING
from classroom.models import Assignment, Group, Pupil, SchoolClass, Teacher
from ladders import Message
from ladders.errors import gettext_noop
from ladders.languages import language_of
from ladders.phonics.registry import phonics_of

NAMED_IN_TITLE = 6


def follow_up_title(school_class: SchoolClass, language: str, graphemes: Sequence[str]) -> str:
    named = ", ".join(grapheme_label(each, language) for each in graphemes[:NAMED_IN_TITLE])
    with translation.override(school_class.language):
        return _("Practise %(graphemes)s") % {"graphemes": named}


def make_follow_up(
    teacher: Teacher,
    school_class: SchoolClass,
    audience: Group | Iterable[Pupil],
    graphemes: Iterable[str],
    language: str = "",
) -> Assignment:
    """A draft for this audience (for the whole class if empty), whose chains a job then finds."""
    groups, pupils = ([audience], []) if isinstance(audience, Group) else ([], list(audience))
    latest = latest_chains(school_class)
    lexicons = [*([latest.lexicon] if latest else []), school_class.lexicon]
    lexicon = next(
        (each for each in lexicons if language in ("", language_of(each).code)), language
    )
    phonics, schemes = phonics_of(lexicon), schemes_for(teacher)
    language = phonics.language.code
    practise = [each for each in dict.fromkeys(graphemes) if each in phonics.graphemes]
    if not practise:
        raise Refusal(Message(gettext_noop("Choose a grapheme to practise.")))
    lesson = lesson_of_class(school_class, schemes)
    if lesson.language != language:
        is_latest = latest and latest.lexicon == lexicon
        lesson = lesson_of(latest, schemes) if latest and is_latest else usual_lesson(language)
    options = lesson_options(lesson) | {
        "kind": PHONICS.name,
        "title": follow_up_title(school_class, language, practise),
        "lexicon": lexicon,
        "graphemes": [*lesson.graphemes, *practise],
        "whole_class": not (groups or pupils),
        "groups": groups,
        "pupils": pupils,
    }
    request = replace(CHAINS, practise=practise)
    if groups:  # it has one grapheme, which most words should hold
        request = replace(request, focus=practise, flexible=[*request.flexible, "focus"])
    return create_assignment(teacher, school_class, options, request)


def make_spelling_follow_up(
    teacher: Teacher, group: Group, grapheme: str, lexicon: str, words: list[str]
) -> Assignment:
    """A draft spelling set, for a grapheme that may make no chain: no step changes "tion"."""
    options = {
        "kind": SPELLING.name,
        "title": follow_up_title(group.school_class, language_of(lexicon).code, [grapheme]),
        "lexicon": lexicon,
        "whole_class": False,
        "groups": [group],
    }
    request = LadderRequest(source="spelling", words=words)
    return create_assignment(teacher, group.school_class, options, request)
