"""A class's assignments as its page lists them: now, next, drafts, earlier; a series as one line.

It sorts a few columns of every assignment, so that only those on the page need to be loaded.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from classroom.assignments.overview import Summary, summaries
from classroom.models import Extension, Puzzle, SchoolClass, Series

SECTIONS = {
    "now": pgettext_lazy("assignments", "Now"),
    "next": pgettext_lazy("assignments", "Coming up"),
    "drafts": pgettext_lazy("assignments", "Drafts"),
    "earlier": pgettext_lazy("assignments", "Earlier"),
}
# Work with no due time stays open for good, and one absent pupil leaves it unfinished.
STALE_AFTER = timedelta(days=14)


class Item(NamedTuple):
    """An assignment or, with `days`, a series."""

    pk: int
    section: str
    at: datetime  # when it opens or opened; for a draft without a date, when it was made
    days: Sequence["Item"] = ()


@dataclass(frozen=True)
class SeriesLine:
    series: Series
    days: Sequence[Item]  # the earliest first
    needs_a_look: bool  # one of its ladders has changed, or awaits release

    @property
    def drafts(self) -> int:
        return sum(day.section == "drafts" for day in self.days)

    @property
    def next_opening(self) -> datetime | None:
        return next((day.at for day in self.days if day.section == "next"), None)


class Line(NamedTuple):
    section: str
    summary: Summary | None
    series: SeriesLine | None


def agenda(school_class: SchoolClass) -> dict[str, list[Item]]:
    """The items of each section, the nearest to now first."""
    now = timezone.now()
    running = Extension.objects.filter(assignment__school_class=school_class, due_at__gte=now)
    extended = set(running.values_list("assignment", flat=True))
    items: list[Item] = []
    days_of: dict[int, list[Item]] = defaultdict(list)
    rows = school_class.assignments.filter(deleted_at=None).values_list(
        "pk", "series", "assigned_at", Coalesce("opens_at", "assigned_at", "created_at"), "due_at"
    )
    for pk, series, assigned_at, at, due_at in rows:
        if assigned_at is None:
            section = "drafts"
        elif at > now:
            section = "next"
        elif (due_at or max(at, assigned_at) + STALE_AFTER) >= now or pk in extended:
            section = "now"
        else:
            section = "earlier"
        (days_of[series] if series else items).append(Item(pk, section, at))
    for series, days in days_of.items():
        items += _series_items(series, sorted(days, key=lambda day: day.at))
    items.sort(key=lambda item: abs(item.at - now))
    return {name: [item for item in items if item.section == name] for name in SECTIONS}


def _series_items(pk: int, days: list[Item]) -> list[Item]:
    """The series' line, and its latest day if that is still open."""
    current = [day for day in days if day.section == "now"][-1:]
    to_come = [day for section in ("next", "drafts") for day in days if day.section == section]
    if to_come:
        return [*current, Item(pk, to_come[0].section, to_come[0].at, days)]
    return [*current, Item(pk, "earlier", days[-1].at, days)]


def lines_of(school_class: SchoolClass, items: Sequence[Item]) -> list[Line]:
    """What the page shows of these items. One that was erased a moment ago is left out."""
    assignments = school_class.assignments.filter(pk__in=[i.pk for i in items if not i.days])
    summary = {each.assignment.pk: each for each in summaries(school_class, list(assignments))}
    series = school_class.series.in_bulk([item.pk for item in items if item.days])
    unseen = Puzzle.objects.filter(
        Q(unread=True) | ~Q(previous_key=[], redealt=[]),
        pupil=None,
        assignment__series__in=series,
        assignment__deleted_at=None,
    )
    flagged = set(unseen.order_by().values_list("assignment__series", flat=True))
    return [
        Line(item.section, None, SeriesLine(series[item.pk], item.days, item.pk in flagged))
        if item.days
        else Line(item.section, summary[item.pk], None)
        for item in items
        if item.pk in (series if item.days else summary)
    ]
