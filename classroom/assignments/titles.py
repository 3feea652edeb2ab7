"""The title of an assignment that its teacher did not name. It is in the pupils' language."""

from itertools import count

from django.utils import formats, timezone, translation
from django.utils.translation import gettext as _

from classroom.assignments.wishes import Wish
from classroom.models import Assignment, Puzzle


def default_title(assignment: Assignment, wish: Wish | None = None) -> str:
    """It names the words only where every pupil will see them anyway."""
    source = wish.source if wish and not assignment.has_set_words else None
    if assignment.own_ladders:
        source = None
    if wish and source == "words":
        return _unlike_others(assignment, _from_to(assignment, wish.start, wish.end))
    school_class = assignment.school_class
    with translation.override(school_class.language):
        names = {"spelling": _("Spelling ladders"), "classics": _("Carroll’s classics")}
        name = names.get(source or "", assignment.get_kind_display())
        today = timezone.localdate(timezone=school_class.zone)
        is_british = (school_class.language, school_class.lexicon) == ("en", "en-GB")
        title = f"{name}, {formats.date_format(today, 'j F' if is_british else 'MONTH_DAY_FORMAT')}"
    return _unlike_others(assignment, title)


def stop_naming(assignment: Assignment, puzzle: Puzzle) -> None:
    """Retitle an assignment that is named after a ladder which pupils will no longer get."""
    named = _from_to(assignment, puzzle.start, puzzle.end)
    if assignment.title == named or assignment.title.startswith(f"{named} ("):
        assignment.title = default_title(assignment)
        assignment.save(update_fields=["title"])


def _from_to(assignment: Assignment, start: str, end: str) -> str:
    with translation.override(assignment.school_class.language):
        return _("From %(start)s to %(end)s") % {"start": start, "end": end}


def _unlike_others(assignment: Assignment, title: str) -> str:
    """Or pupils' lists and the gradebook's columns could not tell two of one day apart."""
    others = assignment.school_class.assignments.filter(title__startswith=title, deleted_at=None)
    taken = set(others.values_list("title", flat=True))
    numbered = (title if number == 1 else f"{title} ({number})" for number in count(1))
    return next(each for each in numbered if each not in taken)
