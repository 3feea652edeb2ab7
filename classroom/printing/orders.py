"""Print orders, and the pages that each one makes.

An order is what its job stores. The job reads the class afresh, so that no pupil's name or password
is kept anywhere but in the PDF.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from django.utils.translation import gettext_noop

from classroom.assignments.missed_words import settle_returning_words
from classroom.assignments.own_ladders import deal
from classroom.kinds import CARROLL
from classroom.models import Assignment, Job, SchoolClass, Series
from classroom.printing.booklet_layout import lay_out_booklet
from classroom.printing.booklets import Booklet, chosen_days, series_booklet
from classroom.printing.cards import SignInCards, lay_out_cards
from classroom.printing.class_sheets import (
    assignment_worksheet,
    class_cards,
    left_out,
    require_solved,
)
from classroom.printing.digests import digests_of
from classroom.printing.family_sheets import FamilySheets, family_sheets, lay_out_family_sheets
from classroom.printing.layout import lay_out
from classroom.printing.page import Printout
from classroom.printing.scan_marks import with_marks
from classroom.printing.sheets import (
    MAX_PAGES,
    NothingToPrint,
    PrintedLadder,
    PrintedRung,
    Sheet,
    Worksheet,
)


@dataclass(frozen=True)
class Order:
    """An assignment's sheets, a series' booklet, a class's cards, or a worksheet on its own."""

    details: dict[str, Any] = field(default_factory=dict)
    school_class: SchoolClass | None = None
    assignment: Assignment | None = None

    @classmethod
    def for_assignment(
        cls, assignment: Assignment, options: dict[str, Any], site_url: str
    ) -> "Order":
        return cls({"options": options, "site_url": site_url}, assignment.school_class, assignment)

    @classmethod
    def for_series(cls, series: Series, options: dict[str, Any], site_url: str) -> "Order":
        dates = {name: str(options[name] or "") for name in ("first_day", "last_day")}
        details = {"series": series.pk, "options": options | dates, "site_url": site_url}
        return cls(details, series.school_class)

    @classmethod
    def for_cards(cls, school_class: SchoolClass, pupil_id: int | None, site_url: str) -> "Order":
        return cls({"pupil": pupil_id, "site_url": site_url}, school_class)

    @classmethod
    def for_families(
        cls, school_class: SchoolClass, pupil: int | None, days: int | None
    ) -> "Order":
        return cls({"families": {"pupil": pupil, "days": days}}, school_class)

    @classmethod
    def for_worksheet(cls, worksheet: Worksheet, max_pages: int = MAX_PAGES) -> "Order":
        return cls({"worksheet": asdict(worksheet), "max_pages": max_pages})

    @classmethod
    def of_job(cls, job: Job) -> "Order":
        return cls(job.payload, job.school_class, job.assignment)

    def _series(self) -> Series:
        series = Series.objects.filter(pk=self.details["series"], school_class=self.school_class)
        if found := series.first():
            return found
        raise NothingToPrint(gettext_noop("There is no ladder to print."))

    def deal(self) -> None:
        """Give each pupil of a pack what is hers alone, so that paper and screen agree."""
        options = self.details.get("options", {})
        if not options.get("pack"):
            return
        if self.assignment:
            deal(self.assignment)
            pupil_ids = list(self.assignment.audience().values_list("pk", flat=True))
            settle_returning_words(self.assignment, pupil_ids)
        else:
            for day in chosen_days(self._series(), options):
                deal(day)

    def contents(
        self, *, stand_ins: bool = False
    ) -> Worksheet | SignInCards | FamilySheets | Booklet:
        """What is to be printed, before it is laid out. Raises CannotPrint."""
        details = self.details
        if self.assignment:
            options, site_url = details["options"], details["site_url"]
            return assignment_worksheet(self.assignment, options, site_url, stand_ins=stand_ins)
        if self.school_class and "families" in details:
            return family_sheets(self.school_class, **details["families"])
        if "series" in details:
            options, site_url = details["options"], details["site_url"]
            return series_booklet(self._series(), options, site_url, stand_ins=stand_ins)
        if self.school_class:
            return class_cards(self.school_class, details["pupil"], details["site_url"])
        return _worksheet(**details["worksheet"])

    def printout(self, *, stand_ins: bool = False) -> Printout:
        """The laid-out pages. Raises CannotPrint."""
        if self.assignment:
            require_solved(self.assignment)
        contents = self.contents(stand_ins=stand_ins)
        if isinstance(contents, SignInCards):
            printout = lay_out_cards(contents)
        elif isinstance(contents, FamilySheets):
            printout = lay_out_family_sheets(contents)
        elif isinstance(contents, Booklet):
            printout = lay_out_booklet(contents)
        else:
            printout = lay_out(contents, self.details.get("max_pages", MAX_PAGES))
        if self.school_class:
            printout = with_marks(printout, self.school_class, remember=not stand_ins)
        omitted = left_out(self.assignment) if self.assignment else []
        return replace(printout, notes=[*omitted, *printout.notes], digests=digests_of(contents))


def _worksheet(sheets: list[dict[str, Any]], **options: Any) -> Worksheet:
    def rung(
        boxes: list[str], changed: list[int], silent: Sequence[int] = (), **rest: Any
    ) -> PrintedRung:
        return PrintedRung(boxes=tuple(boxes), changed=tuple(changed), silent=tuple(silent), **rest)

    def ladder(
        rungs: list[dict[str, Any]], moves: list[str], kind: str, **rest: Any
    ) -> PrintedLadder:
        kind = CARROLL.name if kind == "ladder" else kind  # as release 1.0 stored it
        rest["origin"] = None  # a stored worksheet belongs to no assignment
        return PrintedLadder(
            tuple(rung(**each) for each in rungs), kind, moves=tuple(moves), **rest
        )

    def sheet(ladders: list[dict[str, Any]], **rest: Any) -> Sheet:
        return Sheet(tuple(ladder(**each) for each in ladders), **rest)

    return Worksheet(tuple(sheet(**each) for each in sheets), **options)
