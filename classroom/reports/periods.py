"""The periods that a report's page offers."""

from django.http import HttpRequest

from classroom.web.lookups import number_in

PERIODS = (30, 90)  # days


def days_asked(request: HttpRequest) -> int | None:
    days = number_in(request, "days")
    return days if days in PERIODS else None
