"""Moving dated assignments to other days. Titles and due times follow; begun work stays put."""

from bisect import bisect_left
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments.locks import lock_assignment
from classroom.assignments.titles import numbered, redated_title
from classroom.errors import Conflict
from classroom.models import Assignment, Extension, Puzzle, Series, Submission
from classroom.models.batches import update_rows
from classroom.planning.days import LAST_DAY, SCHOOL_WEEK, check_year, later_by, school_days
from classroom.planning.holidays import holidays_of
from classroom.planning.lookups import days_of

FURTHEST = timedelta(days=730)


class Moved(NamedTuple):
    days: list[Assignment]  # the one that she chose comes first
    stayed: int = 0  # later days that pupils have begun


def planned_day(assignment: Assignment) -> date | None:
    """The day on which it opens, else that on which it is due."""
    moment = assignment.opens_at or assignment.due_at
    return moment and timezone.localdate(moment, assignment.school_class.zone)


def begun_among(assignments: Iterable[Assignment]) -> set[int]:
    answers = Submission.objects.filter(assignment__in=assignments).order_by()
    return set(answers.values_list("assignment", flat=True).distinct())


@transaction.atomic
def move(assignment: Assignment, to: date, *, with_rest: bool = False) -> Moved:
    """Move one, which changes places with any day of its series that is there.

    `with_rest`, it and the series' later days all move by the same number of school days.
    """
    check_year(to)
    dates = _locked_dates(assignment)
    if assignment not in dates:
        raise Conflict(_("Only an assignment with a date can be moved."))
    chosen, begun = next(each for each in dates if each == assignment), begun_among(dates)
    if chosen.pk in begun:
        raise _has_begun(chosen)
    if abs(to - dates[chosen]) > FURTHEST:
        raise Conflict(_("Move it by two years at most."))
    if with_rest and chosen.series:
        later = list(dates)[list(dates).index(chosen) :]
        rest = [each for each in later if each.pk not in begun]
        targets = _shifted(chosen.series, dates, rest, to)
        return Moved(_redate(dates, targets), len(later) - len(rest))
    targets = {chosen: to}
    if other := next((each for each in dates if dates[each] == to and each != chosen), None):
        if other.pk in begun:
            raise _has_begun(other)
        targets[other] = dates[chosen]
    return Moved(_redate(dates, targets))


def _has_begun(assignment: Assignment) -> Conflict:
    message = _("Pupils have begun “%(title)s”, so it stays on its day.")
    return Conflict(message % {"title": assignment.title})


def _locked_dates(assignment: Assignment) -> dict[Assignment, date]:
    """It and the other days of its series, in order. Pupils who are opening one are waited for."""
    if assignment.series is None:
        with lock_assignment(assignment) as locked:
            days = [locked]
    else:
        days = list(days_of(assignment.series).select_for_update(no_key=True, of=["self"]))
        puzzles = Puzzle.objects.filter(assignment__in=days).select_for_update()
        list(puzzles.order_by("pk").values_list("pk"))
    return {each: day for each in days if (day := planned_day(each))}


def _shifted(
    series: Series, dates: dict[Assignment, date], rest: list[Assignment], to: date
) -> dict[Assignment, date]:
    """Each goes round the days that stay. Only those that shared a day still do."""
    stay = {day for each, day in dates.items() if each not in rest}
    first = dates[rest[0]]
    if any(to <= day < first for day in stay):
        raise Conflict(_("Earlier days of the series are in the way. Choose a later day."))
    last = min(max(to, dates[rest[-1]]) + 3 * FURTHEST, LAST_DAY)
    holidays = holidays_of(series.school_class)
    calendar = list(school_days(min(to, first), last, series.weekdays or SCHOOL_WEEK, holidays))
    steps = bisect_left(calendar, to) - bisect_left(calendar, first)
    new_days, at = {}, -1
    for day in dict.fromkeys(dates[each] for each in rest):
        at = max(at + 1, bisect_left(calendar, day) + steps)
        while at < len(calendar) and calendar[at] in stay:
            at += 1
        if at >= len(calendar):
            raise Conflict(_("There are too few school days after that one."))
        new_days[day] = calendar[at]
    return {each: new_days[dates[each]] for each in rest}


def _redate(dates: dict[Assignment, date], targets: dict[Assignment, date]) -> list[Assignment]:
    days = list(targets)
    school_class = days[0].school_class
    others = school_class.assignments.filter(deleted_at=None).exclude(pk__in=[d.pk for d in days])
    taken = set(others.values_list("title", flat=True))
    for each, to in targets.items():
        title = redated_title(each, dates[each], to)
        each.title = each.title if title == each.title else numbered(title, taken)
        taken.add(each.title)
        each.opens_at = each.opens_at and later_by(
            each.opens_at, to - dates[each], school_class.zone
        )
        each.due_at = each.due_at and later_by(each.due_at, to - dates[each], school_class.zone)
    update_rows(days, ["title", "opens_at", "due_at"])
    distances = {each.pk: to - dates[each] for each, to in targets.items()}
    extensions = list(Extension.objects.filter(assignment__in=days))
    for own in extensions:
        own.due_at = later_by(own.due_at, distances[own.assignment_id], school_class.zone)
    update_rows(extensions, ["due_at"])
    return days
