"""The one rule by which marks add up, in the gradebook and in reports.

An assignment counts for a pupil, with all its ladders, once the pupil starts it or is given a mark.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThan

from classroom.answers.climb import begin_climb
from classroom.models import Assignment, Extension, Puzzle, Submission
from classroom.models.submissions import SETTLED

_FOR_FULL_MARKS = ("id", "assignment_id", "pupil_id", "start", "end", "key", "typed")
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
    & ~Q(Exists(_IN_HER_OWN_TIME))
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


def totals(assignments: QuerySet[Assignment]) -> dict[int, Score]:
    """The marks and full marks of `Scores.of_pupil` for every pupil, without loading a year's work.

    An answer knows its ladder's full marks, so only a ladder that is not yet begun is looked up:
    in the answers of a classmate who began them all or, failing that, in the ladder itself.
    """
    ready = Puzzle.objects.filter(assignment__in=assignments, status=Puzzle.Status.READY).order_by()
    shared = dict(ready.filter(pupil=None).values_list("assignment").annotate(Count("pk")))
    own_lists = ready.filter(position=Puzzle.MISSED_WORDS_POSITION)
    with_list = set(own_lists.values_list("assignment", "pupil"))
    dealt = set(assignments.filter(own_ladders=True).values_list("pk", flat=True))
    counted = Submission.objects.filter(COUNTED, assignment__in=assignments).order_by()
    sums = counted.values_list("assignment", "pupil").annotate(
        earned=Sum(Coalesce("override", "marks")), out_of=Sum("full_marks"), begun=Count("pk")
    )
    own_to_come = _own_ladders_to_come(ready, {(row[0], row[1]) for row in sums})
    marks, full = Counter[int](), Counter[int]()
    worth, incomplete = {}, []
    for assignment, pupil, earned, out_of, begun in sums:
        marks[pupil] += earned
        has_list, to_come = (
            (assignment, pupil) in with_list,
            own_to_come.get((assignment, pupil), ()),
        )
        is_like_classmates = not has_list and assignment not in dealt
        if begun + len(to_come) == shared.get(assignment, 0) + has_list:
            full[pupil] += out_of + sum(to_come)
            if is_like_classmates:
                worth[assignment] = out_of
        else:
            incomplete.append((assignment, pupil, is_like_classmates))
    unknown = []
    for assignment, pupil, is_like_classmates in incomplete:
        if is_like_classmates and assignment in worth:
            full[pupil] += worth[assignment]
        else:
            unknown.append((assignment, pupil))
    ladders = _full_marks_of_ladders(list(assignments.filter(pk__in={a for a, _ in unknown})))
    for assignment, pupil in unknown:
        full[pupil] += sum((ladders[assignment, None] | ladders[assignment, pupil]).values())
    return {pupil: Score(earned, full[pupil]) for pupil, earned in marks.items()}


def _own_ladders_to_come(
    ready: QuerySet[Puzzle], started: set[tuple[int, int]]
) -> dict[tuple[int, int | None], list[int]]:
    """For a started assignment and its pupil: the full marks of each own ladder not yet begun."""
    is_begun = Exists(Submission.objects.filter(COUNTED, puzzle=OuterRef("pk")))
    to_come = ready.filter(~is_begun, pupil__isnull=False).values_list(*_FOR_FULL_MARKS, named=True)
    rows = [row for row in to_come if (row.assignment_id, row.pupil_id) in started]
    assignments = Assignment.objects.in_bulk({row.assignment_id for row in rows})
    marks = defaultdict(list)
    for row in rows:
        climb = begin_climb(assignments[row.assignment_id], Puzzle(**row._asdict()))
        marks[row.assignment_id, row.pupil_id].append(climb.full_marks)
    return marks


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
