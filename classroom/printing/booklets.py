"""A series' booklet as plain data, from what the database holds."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date
from math import ceil
from typing import Any

from django.utils.translation import gettext_noop

from classroom.assignments.titles import date_in_title, undated_title
from classroom.models import Assignment, Puzzle, Series
from classroom.names.labels import distinct_names
from classroom.planning.fill_job import jobs_of
from classroom.planning.lookups import days_of
from classroom.printing.class_sheets import assignment_worksheet, left_out
from classroom.printing.sheets import MAX_PAGES, CannotPrint, NothingToPrint, Sheet, Worksheet
from ladders import Message

MOST_DAYS_ON_A_PAGE = 4


@dataclass(frozen=True)
class Day:
    date: date | None
    date_text: str  # as in the assignment's title: "January 4"
    title: str  # empty where it would only repeat the booklet's title and the date
    sheet: Sheet
    has_strip: bool = False


@dataclass(frozen=True)
class Copy:
    """What one pupil is handed, or with no name, what is photocopied."""

    days: tuple[Day, ...]
    name: str = ""
    pupil: int | None = None


@dataclass(frozen=True)
class Booklet:
    copies: tuple[Copy, ...]
    style: Worksheet  # the title and the options. Its sheets are not used
    class_name: str
    notes: tuple[Message, ...] = ()


def chosen_days(series: Series, options: dict[str, Any]) -> list[Assignment]:
    """A day with no date is in the whole booklet, and in no part of it."""
    first, last = options["first_day"], options["last_day"]
    return [
        each
        for each in days_of(series)
        if not (first or last) or (each.day and first <= each.day.isoformat() <= (last or "9"))
    ]


def series_booklet(
    series: Series, options: dict[str, Any], site_url: str, *, stand_ins: bool = False
) -> Booklet:
    """`options` are those of a valid BookletForm; `stand_ins` is as for `assignment_worksheet`."""
    assignments, title = chosen_days(series, options), options["title"] or series.title
    unready = Puzzle.objects.filter(assignment__in=assignments, pupil=None).exclude(
        status=Puzzle.Status.READY
    )
    if (
        jobs_of(series).unfinished().exists()
        or unready.filter(status=Puzzle.Status.SOLVING).exists()
    ):
        raise CannotPrint(
            gettext_noop("The ladders are still being solved. Try again in a moment.")
        )
    incomplete = set(unready.values_list("assignment", flat=True))
    names = distinct_names(series.school_class.pupils.present()) if options["pack"] else {}
    days: dict[int | None, list[Day]] = defaultdict(list)
    notes: list[Message] = []
    style, nothing = None, NothingToPrint(gettext_noop("There is no ladder to print."))
    for assignment in assignments:
        notes += left_out(assignment) if assignment.pk in incomplete else []
        try:
            # Missed words are settled day by day: printed weeks ahead, all would be today's.
            style = assignment_worksheet(
                assignment,
                options | {"title": title, "per_page": None},
                site_url,
                stand_ins=stand_ins,
                missed_words=False,
            )
        except NothingToPrint as why:
            nothing = why
            template = gettext_noop("“%(title)s” is left out, since it has no ladder or no pupil.")
            notes.append(Message(template, {"title": assignment.title}))
            continue
        date_text, name = _date_and_name(assignment, series)
        for sheet in style.sheets:
            days[sheet.pupil].append(
                Day(
                    assignment.day,
                    date_text,
                    name,
                    replace(sheet, name="", pupil=None),  # so that like copies are laid out once
                    style.adult_strip and not assignment.is_test,
                )
            )
        check_size(sum(1 + ceil(len(each) / MOST_DAYS_ON_A_PAGE) for each in days.values()))
    if style is None:
        raise nothing
    order = [*names, None]
    copies = (Copy(tuple(days[pk]), names.get(pk or 0, ""), pk) for pk in order if pk in days)
    return Booklet(tuple(copies), style, series.school_class.name, tuple(notes))


def _date_and_name(assignment: Assignment, series: Series) -> tuple[str, str]:
    """A day's title ends in its date, which the booklet puts first."""
    if not assignment.day:
        return "", assignment.title
    name = undated_title(assignment, assignment.day)
    return date_in_title(assignment, assignment.day), "" if name == series.title else name


def check_size(pages: int) -> None:
    if pages > MAX_PAGES:
        raise CannotPrint(
            gettext_noop(
                "That is more than %(most)s pages. Choose fewer days, or one booklet to photocopy."
            ),
            most=MAX_PAGES,
        )
