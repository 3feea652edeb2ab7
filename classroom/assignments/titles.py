"""The title of an assignment that its teacher did not name. It is in the pupils' language."""

import re
from collections.abc import Container
from datetime import date
from itertools import chain, count

from django.utils import formats, timezone, translation
from django.utils.translation import gettext as _

from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.library_ladders import original_of
from classroom.models import Assignment, Puzzle
from ladders.library import ladder_between

MAX_TITLE_LENGTH = 120


def default_title(assignment: Assignment, request: LadderRequest | None = None) -> str:
    """It names the words only where every pupil will see them anyway."""
    source = request.source if request and assignment.ladder_kind.any_route else None
    if assignment.own_ladders:
        source = None
    if request and source == "words":
        return unlike_others(assignment, _from_to(assignment, request.start, request.end))
    school_class = assignment.school_class
    with translation.override(school_class.language):
        names = {"spelling": _("Spelling ladders"), "classics": _("Carroll’s classics")}
        name = str(names.get(source or "", assignment.ladder_kind.label))
    day = (assignment.series_id and assignment.day) or timezone.localdate(
        timezone=school_class.zone
    )
    return unlike_others(assignment, day_title(assignment, name, day))


def date_in_title(assignment: Assignment, day: date) -> str:
    school_class = assignment.school_class
    is_british = (school_class.language, school_class.lexicon) == ("en", "en-GB")
    with translation.override(school_class.language):
        if (school_class.language, day.day) == ("fr", 1):
            return f"1er {formats.date_format(day, 'F')}"
        return formats.date_format(day, "j F" if is_british else "MONTH_DAY_FORMAT")


def day_title(assignment: Assignment, name: str, day: date) -> str:
    comma = "" if name.endswith(("!", "?", "…")) else ","
    return f"{name}{comma} {date_in_title(assignment, day)}"


def undated_title(assignment: Assignment, day: date) -> str:
    """Its title without what `day_title` added for this day."""
    ending = re.escape(date_in_title(assignment, day))
    return re.sub(rf"(?:,|(?<=[!?…])) {ending}(?: \([0-9]+\))?$", "", assignment.title)


def redated_title(assignment: Assignment, old: date, new: date) -> str:
    """Its title with the new day in place of the old. One that does not name the old day stays."""
    name = undated_title(assignment, old)
    if name == assignment.title or old == new:
        return assignment.title
    return day_title(assignment, name, new)[:MAX_TITLE_LENGTH]


def follow_day(assignment: Assignment, old: date | None) -> None:
    """Retitle, without saving, a day of a series that has come to open on another date."""
    if assignment.series_id and old and assignment.day:
        title = redated_title(assignment, old, assignment.day)
        if title != assignment.title:
            assignment.title = unlike_others(assignment, title)


def stop_naming(assignment: Assignment, puzzle: Puzzle) -> None:
    """Retitle an assignment that is named after a ladder which pupils will no longer get."""
    named, title = _from_to(assignment, puzzle.start, puzzle.end).lower(), assignment.title.lower()
    themed = original_of(assignment.ladder_kind, assignment.lexicon, puzzle)
    has_its_title = assignment.own_ladders and themed and themed.title in assignment.title
    if has_its_title or title == named or title.startswith(f"{named} ("):
        assignment.title = default_title(assignment)
        assignment.save(update_fields=["title"])


def follow_library_title(assignment: Assignment, puzzle: Puzzle, start: str, end: str) -> None:
    """The puzzle is about to get these ends. A title that the library gave it goes with it."""
    old = original_of(assignment.ladder_kind, assignment.lexicon, puzzle)
    if old and old.title in assignment.title:
        new = ladder_between(start, end, assignment.lexicon)
        title = new and assignment.title.replace(old.title, new.title)[:MAX_TITLE_LENGTH]
        if new and assignment.day and undated_title(assignment, assignment.day) == old.title:
            title = day_title(assignment, new.title, assignment.day)
        assignment.title = unlike_others(assignment, title) if title else default_title(assignment)
        assignment.save(update_fields=["title"])


def _from_to(assignment: Assignment, start: str, end: str) -> str:
    start, end = map(assignment.display_rules.shown, (start, end))
    with translation.override(assignment.school_class.language):
        return _("From %(start)s to %(end)s") % {"start": start, "end": end}


def unlike_others(assignment: Assignment, title: str) -> str:
    """The title, numbered if the class has it. Or pupils and the gradebook could not tell."""
    others = assignment.school_class.assignments.filter(deleted_at=None)
    return numbered(title, set(others.values_list("title", flat=True)))


def numbered(title: str, taken: Container[str]) -> str:
    stem = re.sub(r" \([0-9]{1,2}\)$", "", title)
    endings = (f" ({number})" for number in count(2))
    others = (stem[: MAX_TITLE_LENGTH - len(ending)] + ending for ending in endings)
    return next(each for each in chain([title], others) if each not in taken)
