"""Assigning a series to further classes, each of which gets a series of its own."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.assignments.several_classes import assign_copy, further_classes
from classroom.errors import Refusal
from classroom.models import Assignment, SchoolClass, Series, Teacher
from classroom.models.batches import short_transaction
from classroom.planning.lifecycle import assign_all
from classroom.planning.lookups import days_of

MAX_COPIED_DAYS = 600


@dataclass(frozen=True)
class SeriesOutcome:
    series: Series  # the class's copy
    problem: str  # of the first day that stays a draft, if any


def assign_series_to_classes(
    teacher: Teacher, series: Series, classes: Iterable[SchoolClass]
) -> tuple[int, list[SeriesOutcome]]:
    """As `assign_all`, whose count comes first. Asked again, it copies only the missing days."""
    others = further_classes(series.school_class_id, classes)
    if days_of(series).count() * len(others) > MAX_COPIED_DAYS:
        message = _("At most %(limit)s days can be copied at once. Choose fewer classes.")
        raise Refusal(message % {"limit": MAX_COPIED_DAYS})
    count = assign_all(teacher, series)
    days = list(days_of(series))
    return count, [_assign_copies(teacher, series, days, each) for each in others if days]


def _assign_copies(
    teacher: Teacher, series: Series, days: list[Assignment], school_class: SchoolClass
) -> SeriesOutcome:
    problems, copy_ids = [], {}
    earlier = school_class.series.filter(assignments__copy_of__series=series)
    twin = None
    for day in days:  # each in a transaction of its own, since a long one stops the pupils
        with short_transaction():
            outcome = assign_copy(teacher, day, school_class)
            twin = twin or earlier.first() or _twin_of(series, school_class)
            Assignment.objects.filter(pk=outcome.assignment.pk).update(series=twin)
        copy_ids[str(day.pk)] = str(outcome.assignment.pk)
        if outcome.problem:
            problems.append(f"{outcome.assignment.title}: {outcome.problem}")
    assert twin is not None
    if shares := series.wish.get("days"):  # so that a swap keeps each day's spelling words
        twin.wish["days"] = {new: shares[old] for old, new in copy_ids.items() if old in shares}
        twin.save(update_fields=["wish"])
    return SeriesOutcome(twin, next(iter(problems), ""))


def _twin_of(series: Series, school_class: SchoolClass) -> Series:
    return school_class.series.create(
        title=series.title,
        source=series.source,
        weekdays=series.weekdays,
        opens=series.opens,
        wish={n: series.wish[n] for n in ("ages", "request", "titled") if n in series.wish},
    )
