"""What the pages show of a series, and of a class's weeks."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments.lessons import lesson_label, scheme_label, schemes_for
from classroom.assignments.overview import state_of
from classroom.assignments.rules import rules_of
from classroom.assignments.titles import undated_title
from classroom.display.tiles import as_written
from classroom.models import Assignment, Puzzle, SchoolClass, Series, Teacher
from classroom.planning.days import SCHOOL_WEEK
from classroom.planning.fill_job import has_opened
from classroom.planning.holidays import Holiday, holiday_on, holidays_of
from classroom.planning.lifecycle import is_typed
from classroom.planning.lookups import days_of
from classroom.planning.moves import begun_among, planned_day
from ladders import Rules
from ladders.phonics.schemes import find_lesson

WEEKS_SHOWN = 4


@dataclass(frozen=True)
class Day:
    """One assignment of a series or of a week."""

    assignment: Assignment
    date: date | None
    state: str
    begun: bool
    on_holiday: bool
    puzzles: list[Puzzle]
    note: str = ""
    lesson: str = ""
    may_swap: bool = False

    @property
    def name(self) -> str:
        """Its title, for a page that gives the date beside it."""
        return undated_title(self.assignment, self.date) if self.date else self.assignment.title

    @property
    def ladders(self) -> list[tuple[Puzzle, Rules, list[tuple[str, str]]]]:
        """Each with the rules to show it by, and with its clues by word."""
        rules = rules_of(self.assignment)
        return [
            (each, as_written(rules, each), list(zip(each.key[1:], each.clues, strict=False)))
            for each in self.puzzles
        ]


def _days(school_class: SchoolClass, assignments: list[Assignment]) -> list[Day]:
    begun, holidays = begun_among(assignments), holidays_of(school_class)
    puzzles = defaultdict(list)
    shared = Puzzle.objects.filter(assignment__in=assignments, pupil=None)
    for puzzle in shared.defer(*Puzzle.EDITING_FIELDS):
        puzzles[puzzle.assignment_id].append(puzzle)
    days = []
    for each in assignments:
        day = planned_day(each)
        on_holiday = bool(day and holiday_on(day, holidays))
        days.append(Day(each, day, state_of(each), each.pk in begun, on_holiday, puzzles[each.pk]))
    return days


def series_days(teacher: Teacher, series: Series) -> list[Day]:
    schemes, notes = schemes_for(teacher), series.wish.get("notes", {})
    revised = _("The scheme has no more lessons, so its last one is revised.")
    notes = dict.fromkeys(series.wish.get("revised", []), revised) | {
        pk: note for pk, note in notes.items() if note
    }

    def described(day: Day) -> Day:
        lesson = day.assignment.lesson and find_lesson(day.assignment.lesson, schemes)
        return replace(
            day,
            note=notes.get(str(day.assignment.pk), ""),
            lesson=f"{scheme_label(lesson[0])} · {lesson_label(*lesson)}" if lesson else "",
            may_swap=not (day.begun or has_opened(day.assignment) or is_typed(series)),
        )

    return list(map(described, _days(series.school_class, list(days_of(series)))))


def days_by_note(days: list[Day]) -> list[tuple[str, list[Day]]]:
    noted = defaultdict(list)
    for day in days:
        noted[day.note].append(day)
    return [(note, each) for note, each in noted.items() if note]


@dataclass(frozen=True)
class Cell:
    date: date
    is_today: bool
    holiday: Holiday | None
    days: list[Day]


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def planned_between(school_class: SchoolClass, first: date, last: date) -> list[Day]:
    """The class's dated assignments from the one day to the other, in order."""
    begins, ends = (datetime.combine(day, time(), school_class.zone) for day in (first, last))
    dated = school_class.assignments.filter(deleted_at=None).annotate(
        moment=Coalesce("opens_at", "due_at")
    )
    between = dated.filter(moment__gte=begins, moment__lt=ends + timedelta(days=1))
    return _days(school_class, list(between.order_by("moment", "pk")))


def weeks_from(school_class: SchoolClass, monday: date) -> list[list[Cell]]:
    """Saturday and Sunday are there only if they have work."""
    dates = [monday + timedelta(days=number) for number in range(7 * WEEKS_SHOWN)]
    planned = planned_between(school_class, dates[0], dates[-1])
    weekdays = {*SCHOOL_WEEK, *(day.date.isoweekday() for day in planned if day.date)}
    today, holidays = timezone.localdate(timezone=school_class.zone), holidays_of(school_class)
    cells = [
        Cell(day, day == today, holiday_on(day, holidays), [d for d in planned if d.date == day])
        for day in dates
        if day.isoweekday() in weekdays
    ]
    return [cells[at : at + len(weekdays)] for at in range(0, len(cells), len(weekdays))]
