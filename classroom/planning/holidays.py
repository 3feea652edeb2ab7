"""Holidays as people type them, in any of the site's languages: “Half term: 15–19 Feb”."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import formats, translation
from django.utils.dates import MONTHS
from django.utils.translation import gettext as _

from classroom.assignments.times import FIRST_YEAR, LAST_YEAR
from classroom.models import SchoolClass
from classroom.planning.places import writes_month_first
from ladders.words import fold, normalize

MAX_TEXT = 8000
MAX_HOLIDAYS = 100
MAX_NAME = 40
LONGEST = timedelta(days=200)

_DAY = r"(?:st|nd|rd|th|er)?\b\.?"
_UNTIL = re.compile(r"[-–—…]|\.\.|\b(?:to|until|till|through|thru|bis|au|a)\b")
_AND = re.compile(r"[,&+]|\b(?:and|und|et)\b")


class Holiday(NamedTuple):
    first: date
    last: date
    name: str = ""


@dataclass
class _Typed:
    """One date of a line. What it leaves out, its neighbour may say."""

    day: int
    month: int
    year: int
    before: str  # the text between it and the date before


def read_holidays(text: str, school_class: SchoolClass, near: date) -> list[Holiday]:
    """Dates or ranges, one or more to a line. Without a year, the next that ends after `near`."""
    holidays = []
    for line in filter(None, map(str.strip, re.split(r"[\r\n;]", text))):
        try:
            holidays += _read_line(line, near, writes_month_first(school_class))
        except ValueError as error:
            message = _("“%(line)s” is not a date or a range of dates, such as 15–19 February.")
            raise ValidationError(message % {"line": line[:80]}) from error
    if len(holidays) > MAX_HOLIDAYS:
        raise ValidationError(_("Give at most %(limit)s holidays.") % {"limit": MAX_HOLIDAYS})
    return sorted(set(holidays))


def holidays_of(school_class: SchoolClass) -> list[Holiday]:
    rows = (line.split(" ", 2) for line in school_class.holidays.splitlines())
    return [Holiday(date.fromisoformat(a), date.fromisoformat(b), name) for a, b, name in rows]


def remember_holidays(school_class: SchoolClass, holidays: list[Holiday]) -> None:
    """With their years, so that they do not come round again on the wrong days."""
    school_class.holidays = "\n".join(f"{first} {last} {name}" for first, last, name in holidays)
    school_class.save(update_fields=["holidays"])


def as_text(holidays: list[Holiday]) -> str:
    """For her to edit: `read_holidays` reads it back."""
    lines = []
    for first, last, name in holidays:
        dates = " – ".join(formats.date_format(day) for day in sorted({first, last}))
        lines.append(f"{name}: {dates}" if name else dates)
    return "\n".join(lines)


def holiday_on(day: date, holidays: list[Holiday]) -> Holiday | None:
    return next((each for each in holidays if each.first <= day <= each.last), None)


@cache
def _months() -> dict[str, int]:
    """By each month's names, and by any three or more first letters that only it has."""
    meanings = defaultdict(set, mrz={3}, janner={1})
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            for number, name in MONTHS.items():
                for length in range(3, len(name) + 1):
                    meanings[_plain(str(name))[:length]].add(number)
    return {start: numbers.pop() for start, numbers in meanings.items() if len(numbers) == 1}


@cache
def _date_pattern() -> re.Pattern[str]:
    month = rf"(?:{'|'.join(_months())})\b\.?"
    return re.compile(
        rf"""\b(?: (?P<iso> \d{{4}} ([-/.]) \d\d? \2 \d\d? \b )
        | (?P<numbers> \d\d? (?: [./] \d\d? \b (?: [./] (?:\d{{4}}|\d\d) \b )?
                               | - \d\d? - \d{{4}} \b ) )
        | (?P<day> \d\d? ) {_DAY} \s* (?:of\s)? (?P<month> {month} )? (?:,?\s* (?P<year> \d{{4}}))?
        | (?P<month_first> {month} ) \s* (?P<day_after> \d\d? ) {_DAY} (?!\s* {month})
          (?: ,?\s* (?P<year_after> \d{{4}} ) )? )""",
        re.VERBOSE,
    )


def _plain(text: str) -> str:
    return fold(normalize(text))


def _read_line(line: str, near: date, month_first: bool) -> list[Holiday]:
    name, dates = _split_name(line)
    typed = _typed_dates(dates, month_first)
    holidays = []
    while typed:
        is_range = len(typed) > 1 and _UNTIL.search(typed[1].before)
        first = typed.pop(0)
        holidays.append(
            Holiday(*_with_years(first, typed.pop(0) if is_range else first, near), name)
        )
    return holidays


def _split_name(line: str) -> tuple[str, str]:
    """What stands before a colon is a name, and may hold numbers: “Term 2 break: 5 April”."""
    line = " ".join(line.replace("\x00", "").split())
    name, _colon, dates = line.partition(":")
    if not re.search(r"\d", dates):
        name, dates = "", line
    return name.strip()[:MAX_NAME], re.sub(r"(?<=\d)(?=[a-z]{3})", " ", _plain(dates))


def _typed_dates(text: str, month_first: bool) -> list[_Typed]:
    typed, end = [], 0
    for match in _date_pattern().finditer(text):
        typed.append(_Typed(*_parts(match, month_first), before=text[end : match.start()]))
        end = match.end()
    if not typed or re.search(r"\d", _date_pattern().sub("", text)):
        raise ValueError
    # “Feb 15–19” takes the month from before, “15–19 Feb” from after.
    order = typed if typed[0].month and not typed[-1].month else typed[::-1]
    for known, other in pairwise(order):
        between = (other if order is typed else known).before
        if not other.month and (_UNTIL.search(between) or _AND.search(between)):
            other.month, other.year = known.month, other.year or known.year
    return typed


def _parts(match: re.Match[str], month_first: bool) -> tuple[int, int, int]:
    """Day, month and year, with 0 for what is left out."""
    if match["iso"]:
        year, month, day = map(int, re.split(r"\D", match["iso"]))
    elif match["numbers"]:
        day, month, year, *_rest = (*map(int, re.split(r"\D", match["numbers"])), 0)
        if month > len(MONTHS) or (month_first and day <= len(MONTHS) and "." not in match[0]):
            day, month = month, day
        year += FIRST_YEAR if re.fullmatch(r"\d+\D\d+\D\d\d", match["numbers"]) else 0
    else:
        day = int(match["day"] or match["day_after"])
        month = _months().get((match["month"] or match["month_first"] or "").rstrip("."), 0)
        year = int(match["year"] or match["year_after"] or 0)
    return day, month, year


def _with_years(first: _Typed, last: _Typed, near: date) -> tuple[date, date]:
    turns = int(last.month < first.month)  # over the new year
    given = first.year or (last.year and last.year - turns)
    for year in [given] if given else range(near.year - 1, near.year + 2):
        with suppress(ValueError):  # 29 February may be in another year
            begins = date(year, first.month, first.day)
            ends = date(last.year or year + turns, last.month, last.day)
            is_sound = FIRST_YEAR <= year <= LAST_YEAR and begins <= ends <= begins + LONGEST
            if is_sound and (given or ends >= near):
                return begins, ends
    raise ValueError
