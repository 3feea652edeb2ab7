"""Every pupil's marks on every assignment of a class."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.models import Assignment, Pupil, SchoolClass, Submission
from classroom.names.labels import distinct_names
from classroom.reports.progress import in_order_set
from classroom.reports.scores import COUNTED, Score, Scores, percent, totals
from classroom.web import spreadsheets


@dataclass(frozen=True)
class Grade:
    assignment: int
    marks: int | None  # None until the pupil starts
    full_marks: int
    finished: bool = False
    late: bool = False

    @property
    def status(self) -> str:
        """A note on the state of the work, which a bare mark would not tell."""
        unfinished = self.marks is not None and not self.finished
        return ", ".join([_("Not finished")] * unfinished + [_("Late")] * self.late)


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
        """The marks that the pupil could have earned on the work that is started."""
        return sum(grade.full_marks for grade in self.grades if grade.marks is not None)

    @property
    def percent(self) -> int | None:
        return percent(self.marks, self.full_marks)

    @property
    def not_started(self) -> int:
        return sum(grade.marks is None for grade in self.grades)


@dataclass(frozen=True)
class Gradebook:
    assignments: list[Assignment]
    lines: list[GradebookLine]


def columns_of(school_class: SchoolClass) -> QuerySet[Assignment]:
    """The assignments that have opened or been marked, the earliest first."""
    is_marked = Exists(Submission.objects.filter(COUNTED, assignment=OuterRef("pk")))
    shown = Q(opens_at=None) | Q(opens_at__lte=timezone.now()) | is_marked
    return in_order_set(school_class.assignments.filter(shown, deleted_at=None))


def gradebook(school_class: SchoolClass) -> Gradebook:
    """All of a class's marks, leavers included."""
    assignments = list(columns_of(school_class))
    workers = Submission.objects.filter(COUNTED, assignment__in=assignments).values("pupil")
    return _gradebook(school_class, assignments, Q(pk__in=workers))


def gradebook_window(
    school_class: SchoolClass, ids: list[int]
) -> tuple[Gradebook, dict[int, Score]]:
    """These columns, the newest first, and each pupil's total over all of them, shown or not."""
    columns = columns_of(school_class)
    total_of = totals(school_class.assignments.filter(deleted_at=None).exclude(assigned_at=None))
    shown = list(columns.filter(pk__in=ids).reverse())
    return _gradebook(school_class, shown, Q(pk__in=total_of)), defaultdict(Score, total_of)


def _gradebook(school_class: SchoolClass, assignments: list[Assignment], workers: Q) -> Gradebook:
    pupils = list(Pupil.objects.filter(Q(school_class=school_class, left_at=None) | workers))
    names, named = distinct_names(pupils), _named_pupils(assignments)
    scores = Scores(assignments)
    work = scores.by_assignment

    def grade(assignment: Assignment, pupil: Pupil) -> Grade | None:
        if score := work.get(assignment.pk, {}).get(pupil.pk):
            finished, late = not score.unfinished, score.late > 0
            return Grade(assignment.pk, score.marks, score.full_marks, finished, late)
        is_here = pupil.is_in(school_class.pk)
        if is_here and (assignment.whole_class or (assignment.pk, pupil.pk) in named):
            return Grade(assignment.pk, None, sum(scores.full_marks(assignment.pk, pupil.pk)))
        return None

    lines = [GradebookLine(p, names[p.pk], [grade(a, p) for a in assignments]) for p in pupils]
    return Gradebook(assignments, lines)


def _named_pupils(assignments: list[Assignment]) -> set[tuple[int, int]]:
    some = Assignment.objects.filter(pk__in=[a.pk for a in assignments if not a.whole_class])
    return {*some.values_list("pk", "pupils"), *some.values_list("pk", "groups__pupils")}


def gradebook_rows(book: Gradebook) -> list[list[object]]:
    """The gradebook as a table. Marks are bare numbers, so that a spreadsheet can add them up."""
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
        if any(statuses := [(grade and grade.status) or None for grade in grades]):
            columns.append([_("%(title)s: status") % names, *statuses])
    columns += [
        [_("Total"), *(line.marks for line in lines)],
        [_("Out of"), *(line.full_marks for line in lines)],
        [_("Per cent"), *(line.percent for line in lines)],
        [_("Not started"), *(line.not_started for line in lines)],
    ]
    return [list(row) for row in zip(*columns, strict=True)]


def gradebook_file(school_class: SchoolClass, file_type: str) -> HttpResponse:
    write = spreadsheets.xlsx_bytes if file_type == "xlsx" else spreadsheets.csv_bytes
    content = write(gradebook_rows(gradebook(school_class)))
    name = _("Gradebook %(class_name)s") % {"class_name": school_class.name}
    return spreadsheets.download(content, f"{name}.{file_type}")
