"""Every pupil's marks on every assignment of a class."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, F, Q
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThan
from django.http import HttpResponse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from classroom import spreadsheets
from classroom.classes.names import distinct_names
from classroom.models import Assignment, Pupil, Puzzle, SchoolClass, Submission
from classroom.models.submissions import SETTLED
from classroom.reports.progress import FINAL_MARKS, in_order_set, percent
from classroom.reports.standings import worth

COUNTED = Q(started_at__isnull=False) | Q(override__isnull=False)
# Submission.late, for the database.
LATE = Q(GreaterThan(Coalesce("finished_at", "active_at"), F("assignment__due_at"))) & Q(
    started_at__isnull=False, on_paper=False
)


@dataclass(frozen=True)
class Grade:
    assignment: int
    marks: int | None  # None until the pupil starts
    full_marks: int
    finished: bool = False
    late: bool = False


@dataclass(frozen=True)
class GradebookLine:
    pupil: Pupil
    name: str
    cells: list[Grade | None]  # None where the assignment is not set for this pupil

    @property
    def grades(self) -> list[Grade]:
        return [grade for grade in self.cells if grade]

    @property
    def marks(self) -> int:
        return sum(grade.marks or 0 for grade in self.grades)

    @property
    def full_marks(self) -> int:
        """Work that is not started counts for nothing, either way."""
        return sum(grade.full_marks for grade in self.grades if grade.marks is not None)

    @property
    def percent(self) -> int | None:
        return percent(self.marks, self.full_marks)

    @property
    def not_started(self) -> int:
        return sum(grade.marks is None for grade in self.grades)


@dataclass(frozen=True)
class Gradebook:
    assignments: list[Assignment]  # the earliest first
    lines: list[GradebookLine]


def gradebook(school_class: SchoolClass) -> Gradebook:
    """The assignments that have opened or been marked. A pupil who leaves keeps her marks."""
    assignments = list(in_order_set(school_class.assignments.filter(deleted_at=None)))
    workers = Submission.objects.filter(COUNTED, assignment__in=assignments).values("pupil")
    pupils = list(Pupil.objects.filter(Q(school_class=school_class) | Q(pk__in=workers)))
    names, named = distinct_names(pupils), _named_pupils(assignments)
    ladders, work = _ladder_marks(assignments), _work(assignments)
    now, worked_on = timezone.now(), {assignment_id for assignment_id, _pupil_id in work}
    assignments = [a for a in assignments if (a.opens_at or now) <= now or a.pk in worked_on]

    def grade(assignment: Assignment, pupil: Pupil) -> Grade | None:
        pair = assignment.pk, pupil.pk
        full = ladders[assignment.pk, None] | ladders.get(pair, {})
        if pair in work:
            marks, settled, late = work[pair]
            return Grade(assignment.pk, marks, sum(full.values()), settled >= len(full), late > 0)
        is_here = pupil.school_class_id == school_class.pk
        is_set = is_here and (assignment.whole_class or pair in named)
        return Grade(assignment.pk, None, sum(full.values())) if is_set else None

    lines = [GradebookLine(p, names[p.pk], [grade(a, p) for a in assignments]) for p in pupils]
    return Gradebook(assignments, lines)


def _named_pupils(assignments: list[Assignment]) -> set[tuple[int, int]]:
    some = Assignment.objects.filter(pk__in=[a.pk for a in assignments if not a.whole_class])
    return {*some.values_list("pk", "pupils"), *some.values_list("pk", "groups__pupils")}


def _ladder_marks(assignments: list[Assignment]) -> dict[tuple[int, int | None], dict[int, int]]:
    """For an assignment and a pupil (None for all): the full marks at each position."""
    by_id = {assignment.pk: assignment for assignment in assignments}
    ready = Puzzle.objects.filter(assignment__in=assignments, status=Puzzle.Status.READY)
    marks: dict[tuple[int, int | None], dict[int, int]] = defaultdict(dict)
    for assignment_id, pupil_id, position, start, end in ready.order_by().values_list(
        "assignment", "pupil", "position", "start", "end"
    ):
        marks[assignment_id, pupil_id][position] = worth(by_id[assignment_id], start, end)
    return marks


def _work(assignments: list[Assignment]) -> dict[tuple[int, int], tuple[int, int, int]]:
    """For an assignment and a pupil: marks, ladders that are settled, and ladders that are late."""
    counted = Submission.objects.filter(COUNTED, assignment__in=assignments)
    sums = (
        counted.order_by()
        .values_list("assignment", "pupil")
        .annotate(
            earned=FINAL_MARKS,
            settled=Count("pk", filter=SETTLED),
            overdue=Count("pk", filter=LATE),
        )
    )
    return {(a, pupil): (marks, settled, late) for a, pupil, marks, settled, late in sums}


def gradebook_rows(book: Gradebook) -> list[list[object]]:
    """Marks are bare numbers, so that a spreadsheet can add them up."""
    lines = book.lines
    columns: list[list[object]] = [
        [_("School id"), *(line.pupil.school_id for line in lines)],
        [_("Last name"), *(line.pupil.last_name for line in lines)],
        [_("First name"), *(line.pupil.first_name for line in lines)],
    ]
    for at, assignment in enumerate(book.assignments):
        grades = [line.cells[at] for line in lines]
        marks = [grade and grade.marks for grade in grades]
        full = {grade.full_marks for grade in grades if grade}
        names = {"title": assignment.title, "full": max(full, default=0)}
        if len(full) == 1:
            columns.append([_("%(title)s (out of %(full)s)") % names, *marks])
        else:  # pupils' own ladders are not always worth the same
            columns.append([assignment.title, *marks])
            columns.append([_("%(title)s: out of") % names, *(g and g.full_marks for g in grades)])
    columns += [
        [_("Total"), *(line.marks for line in lines)],
        [_("Out of"), *(line.full_marks for line in lines)],
        [_("Per cent"), *(line.percent for line in lines)],
        [_("Not started"), *(line.not_started for line in lines)],
    ]
    return [list(row) for row in zip(*columns, strict=True)]


def gradebook_file(school_class: SchoolClass, file_type: str) -> HttpResponse:
    rows = gradebook_rows(gradebook(school_class))
    if file_type == "xlsx":
        content = spreadsheets.xlsx_bytes(rows)
    else:
        # Where the comma is the decimal sign, Excel splits columns at semicolons.
        delimiter = ";" if translation.get_language() in ("de", "fr") else ","
        content = spreadsheets.csv_bytes(rows, delimiter=delimiter)
    name = _("Gradebook %(class_name)s") % {"class_name": school_class.name}
    return spreadsheets.download(content, f"{name}.{file_type}")
