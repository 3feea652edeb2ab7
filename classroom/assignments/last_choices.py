"""The form for a new assignment starts from the teacher's last choices. The API does not."""

from typing import Any

from classroom.models import Assignment, LastChoices, SchoolClass, Teacher
from ladders.languages import language_of

# Never what belongs to one occasion: a title, a date, typed words, pupils, today's grapheme.
REMEMBERED = (
    *("kind", "source", "preset", "length", "steps", "count"),
    *("sounds", "chain_steps", "aim", "nonsense", "change_only", "reading_steps"),
    *("picture_length", "picture_steps", "spelling_steps", "missed_words_return", "hide_end"),
    *("level", "keep_accents", "prefer_everyday", "moves"),
    *("mode", "hints", "help_level", "strict_marks", "own_ladders"),
)


def worth_remembering(school_class: SchoolClass, chosen: dict[str, Any]) -> dict[str, Any]:
    """`chosen` is the form's cleaned data."""
    choices = {
        name: value
        for name, value in chosen.items()
        if name in REMEMBERED or name.startswith("help_")  # each group's help
    }
    if chosen["lexicon"] != school_class.lexicon:
        choices["lexicon"] = chosen["lexicon"]
    # "Now" would give the next key away, and "after the due time" needs a date.
    if chosen["key_release"] == Assignment.KeyRelease.AFTER_HAND_IN:
        choices["key_release"] = chosen["key_release"]
    return choices


def remember_choices(teacher: Teacher, school_class: SchoolClass, chosen: dict[str, Any]) -> None:
    choices = worth_remembering(school_class, chosen)
    LastChoices.objects.update_or_create(
        teacher=teacher,
        school_class=school_class,
        defaults={"language": language_of(school_class.lexicon).code, "choices": choices},
    )


def last_choices(teacher: Teacher, school_class: SchoolClass, lexicons: set[str]) -> dict[str, Any]:
    """Those for this class, else for her other classes of its language.

    A word list is kept only for the same class, and while it is among the `lexicons` on offer.
    """
    hers = teacher.last_choices.filter(language=language_of(school_class.lexicon).code)
    last = hers.filter(school_class=school_class).first() or hers.order_by("chosen_at").last()
    if last is None:
        return {}
    choices: dict[str, Any] = last.choices
    is_here = last.school_class_id == school_class.pk
    if "lexicon" in choices and not (is_here and choices["lexicon"] in lexicons):
        del choices["lexicon"], choices["keep_accents"]
    return choices
