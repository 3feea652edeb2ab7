"""School days, and the same time of day on another of them."""

from collections.abc import Collection, Iterator
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from classroom.assignments.times import FIRST_YEAR, LAST_YEAR
from classroom.planning.holidays import Holiday, holiday_on

SCHOOL_WEEK = [1, 2, 3, 4, 5]
LAST_DAY = date(LAST_YEAR, 12, 31)


def check_year(day: date) -> None:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        message = _("Choose a year from %(first)s to %(last)s.")
        raise ValidationError(message % {"first": FIRST_YEAR, "last": LAST_YEAR})


def school_days(
    first: date, last: date, weekdays: Collection[int], holidays: list[Holiday]
) -> Iterator[date]:
    """Those from `first` to `last`, both included. Monday is 1."""
    days = map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1))
    return (day for day in days if day.isoweekday() in weekdays and not holiday_on(day, holidays))


def later_by(moment: datetime, days: timedelta, zone: ZoneInfo) -> datetime:
    """At the same time on the wall. One that the clocks skip on that day becomes an hour later."""
    local = moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    return (local + days).astimezone(UTC)
