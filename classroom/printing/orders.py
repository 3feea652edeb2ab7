"""Print orders, and the pages that each one makes.

An order is what its job stores. The job reads the class afresh, so that no pupil's name or password
is kept anywhere but in the PDF.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from classroom.kinds import CARROLL
from classroom.models import Assignment, Job, SchoolClass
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
from classroom.printing.sheets import MAX_PAGES, PrintedLadder, PrintedRung, Sheet, Worksheet


@dataclass(frozen=True)
class Order:
    """An assignment's sheets, a class's cards, or with neither a worksheet that stands alone."""

    details: dict[str, Any] = field(default_factory=dict)
    school_class: SchoolClass | None = None
    assignment: Assignment | None = None

    @classmethod
    def for_assignment(
        cls, assignment: Assignment, options: dict[str, Any], site_url: str
    ) -> "Order":
        return cls({"options": options, "site_url": site_url}, assignment.school_class, assignment)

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

    def contents(self, *, stand_ins: bool = False) -> Worksheet | SignInCards | FamilySheets:
        """What is to be printed, before it is laid out. Raises CannotPrint."""
        details = self.details
        if self.assignment:
            options, site_url = details["options"], details["site_url"]
            return assignment_worksheet(self.assignment, options, site_url, stand_ins=stand_ins)
        if self.school_class and "families" in details:
            return family_sheets(self.school_class, **details["families"])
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
        else:
            printout = lay_out(contents, self.details.get("max_pages", MAX_PAGES))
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
        return PrintedLadder(
            tuple(rung(**each) for each in rungs), kind, moves=tuple(moves), **rest
        )

    def sheet(ladders: list[dict[str, Any]], **rest: Any) -> Sheet:
        return Sheet(tuple(ladder(**each) for each in ladders), **rest)

    return Worksheet(tuple(sheet(**each) for each in sheets), **options)
