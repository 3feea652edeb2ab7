"""A report's figures as the shapes of its charts. Lengths are percentages, so charts stretch."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from django.utils.translation import gettext as _

from classroom.languages import fault_name
from classroom.reports.progress import AssignmentResult, Report, TryCount

MAX_POINTS = 30
MAX_DATES = 6
TOP, PIXELS_A_PERCENT = 14, 1.7


@dataclass(frozen=True)
class Bar:
    label: str
    length: int
    figure: str


@dataclass(frozen=True)
class Point:
    result: AssignmentResult
    x: str
    y: int
    class_y: int
    is_dated: bool


@dataclass(frozen=True)
class LineChart:
    points: list[Point]
    segments: list[tuple[Point, Point]]
    grid: list[tuple[int, int]]  # a percentage, and its height


def _height(percent: int | None) -> int:
    return round(TOP + (100 - (percent or 0)) * PIXELS_A_PERCENT)


def marks_chart(report: Report) -> LineChart:
    results = report.results[-MAX_POINTS:]
    points = [
        Point(
            result,
            x=f"{8 + 90 * (n + 0.5) / len(results):.2f}%",
            y=_height(result.score.percent),
            class_y=_height(result.class_percent),
            is_dated=n % ceil(len(results) / MAX_DATES) == 0,
        )
        for n, result in enumerate(results)
    ]
    return LineChart(points, list(pairwise(points)), [(p, _height(p)) for p in range(0, 101, 25)])


def fault_bars(report: Report) -> list[Bar]:
    most = max(report.faults.values(), default=1)
    return [
        Bar(fault_name(code), ceil(100 * times / most), str(times))
        for code, times in report.faults.most_common()
    ]


def position_bars(report: Report) -> list[Bar]:
    return [
        _share_wrong(_("Letter %(number)s") % {"number": box + 1}, tally)
        for box, tally in sorted(report.by_box.items())
    ]


def vowel_bars(report: Report) -> list[Bar]:
    tallies = {_("Vowels"): report.vowels, _("Consonants"): report.consonants}
    return [_share_wrong(label, tally) for label, tally in tallies.items() if tally.tries]


def _share_wrong(label: str, tally: TryCount) -> Bar:
    figures = {"percent": tally.percent_wrong, "wrong": tally.wrong, "tries": tally.tries}
    return Bar(
        label, tally.percent_wrong or 0, _("%(percent)s%% (%(wrong)s of %(tries)s)") % figures
    )
