"""The one rule by which marks add up, in the gradebook and in reports.

An assignment counts for a pupil, with all its ladders, once the pupil starts it or is given a mark.
"""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Exists, F, OuterRef, Q, Sum
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThan

from classroom.answers.climb import begin_climb
from classroom.models import Assignment, Extension, Puzzle, Submission
from classroom.models.submissions import SETTLED

COUNTED = Q(started_at__isnull=False) | Q(override__isnull=False)
# Submission.late, for the database.
_IN_HER_OWN_TIME = Extension.objects.filter(
    assignment=OuterRef("assignment"),
    pupil=OuterRef("pupil"),
    due_at__gte=Coalesce(OuterRef("finished_at"), OuterRef("active_at")),
)
LATE = (
    Q(GreaterThan(Coalesce("finished_at", "active_at"), F("assignment__due_at")))
    & Q(started_at__isnull=False, on_paper=False)
    & ~Exists(_IN_HER_OWN_TIME)
)


def percent(part: int, whole: int) -> int | None:
    """Halves round up, as they do at school. Python's `round` takes them to the even number."""
    return (200 * part + whole) // (2 * whole) if whole else None


@dataclass(frozen=True)
class Score:
    marks: int = 0
    full_marks: int = 0
    hints: int = 0
    ladders: int = 0  # finished, or given a mark by the teacher
    unfinished: int = 0  # the other ladders, begun or not
    late: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(*map(sum, zip(vars(self).values(), vars(other).values(), strict=True)))

    @property
    def percent(self) -> int | None:
        return percent(self.marks, self.full_marks)


class Scores:
    """Every pupil's score on each of these assignments, in two queries."""

    def __init__(self, assignments: list[Assignment]) -> None:
        self._ladders = _full_marks_of_ladders(assignments)
        counted = Submission.objects.filter(COUNTED, assignment__in=assignments).order_by()
        sums = counted.values_list("assignment", "pupil").annotate(
            earned=Sum(Coalesce("override", "marks")),
            taken=Sum("hints"),
            settled=Count("pk", filter=SETTLED),
            overdue=Count("pk", filter=LATE),
        )
        self.by_assignment: dict[int, dict[int, Score]] = defaultdict(dict)  # then by pupil
        for assignment_id, pupil_id, marks, hints, settled, late in sums:
            full = self.full_marks(assignment_id, pupil_id)
            score = Score(marks, sum(full), hints, settled, max(0, len(full) - settled), late)
            self.by_assignment[assignment_id][pupil_id] = score

    def full_marks(self, assignment_id: int, pupil_id: int) -> list[int]:
        """The full marks of each of the pupil's ladders, opened or not."""
        own = self._ladders.get((assignment_id, pupil_id), {})
        return list((self._ladders[assignment_id, None] | own).values())

    def of_assignment(self, assignment_id: int) -> Score:
        return sum(self.by_assignment.get(assignment_id, {}).values(), Score())

    def of_pupil(self, pupil_id: int) -> Score:
        started = (each[pupil_id] for each in self.by_assignment.values() if pupil_id in each)
        return sum(started, Score())


def _full_marks_of_ladders(
    assignments: list[Assignment],
) -> dict[tuple[int, int | None], dict[int, int]]:
    """For an assignment and a pupil (None for all): the full marks at each position."""
    by_id = {assignment.pk: assignment for assignment in assignments}
    ready = Puzzle.objects.filter(assignment__in=assignments, status=Puzzle.Status.READY)
    marks: dict[tuple[int, int | None], dict[int, int]] = defaultdict(dict)
    for puzzle in ready.order_by().defer("clues", *Puzzle.EDITING_FIELDS):
        climb = begin_climb(by_id[puzzle.assignment_id], puzzle)
        marks[puzzle.assignment_id, puzzle.pupil_id][puzzle.position] = climb.full_marks
    return marks
