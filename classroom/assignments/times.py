"""Times as a teacher types them: by the clock on her classroom's wall."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

FIRST_YEAR, LAST_YEAR = 2000, 2100


def wall_clock(moment: datetime | None, zone: ZoneInfo) -> datetime | None:
    return moment and moment.astimezone(zone).replace(tzinfo=None, second=0, microsecond=0)


def moment_of(typed: datetime, zone: ZoneInfo, *, later: bool) -> datetime:
    """The instant meant. When the clocks go back an hour comes twice, and `later` chooses."""
    if not FIRST_YEAR <= typed.year <= LAST_YEAR:
        message = _("Choose a year from %(first)s to %(last)s.")
        raise ValidationError(message % {"first": FIRST_YEAR, "last": LAST_YEAR})
    if typed.tzinfo is not None:
        return typed.astimezone(UTC)
    moment = typed.replace(tzinfo=zone, fold=int(later)).astimezone(UTC)
    if moment.astimezone(zone).replace(tzinfo=None) != typed:
        message = _(
            "There is no %(time)s on that day in %(zone)s, because the clocks go forward. "
            "Choose an earlier or a later time."
        )
        raise ValidationError(message % {"time": f"{typed:%H:%M}", "zone": zone.key})
    return moment
