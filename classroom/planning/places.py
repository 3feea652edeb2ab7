"""What a class's time zone tells of where it is: its seasons, and how it writes a date."""

from datetime import date
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from classroom.models import SchoolClass
from ladders.library import SEASONS

TROPICS = 20  # degrees from the equator, within which a year has no four seasons
FIRST_MONTH_OF_SPRING = 3


class Place(NamedTuple):
    country: str
    latitude: int


@cache
def _places() -> dict[str, Place]:
    lines = files("tzdata.zoneinfo").joinpath("zone.tab").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {zone: Place(country, int(position[:3])) for country, position, zone, *_ in rows}


def place_of(zone: str) -> Place:
    """A zone that names no place, such as UTC, counts as northern."""
    is_southern = zone.startswith(("Australia/", "NZ", "Chile/", "America/Buenos_Aires"))
    return _places().get(zone, Place("", -35 if is_southern else 50))


def season_on(day: date, zone: str) -> str:
    """Seasons begin with March, June, September and December. In the tropics it is ""."""
    latitude = place_of(zone).latitude
    if abs(latitude) < TROPICS:
        return ""
    months = day.month - FIRST_MONTH_OF_SPRING + (6 if latitude < 0 else 0)
    return SEASONS[months % 12 // 3]


def writes_month_first(school_class: SchoolClass) -> bool:
    """Whether 3/4 is the fourth of March."""
    country = place_of(school_class.time_zone).country
    is_american = country == "US" if country else school_class.paper == SchoolClass.Paper.LETTER
    return is_american and school_class.language == "en"
