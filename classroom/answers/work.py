"""What a pupil has to do, and how far each piece has come."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from classroom.assignments.dealing import deal
from classroom.models import Assignment, Pupil, Puzzle, Submission


@dataclass(frozen=True)
class Piece:
    puzzle: Puzzle
    submission: Submission | None

    @property
    def finished(self) -> bool:
        return self.submission is not None and self.submission.closed


@dataclass(frozen=True)
class Work:
    assignment: Assignment
    pieces: list[Piece]

    @property
    def to_do(self) -> list[Piece]:
        return [piece for piece in self.pieces if not piece.finished]

    @property
    def finished(self) -> bool:
        return bool(self.pieces) and not self.to_do

    @property
    def started(self) -> bool:
        return any(piece.submission and piece.submission.started_at for piece in self.pieces)

    @property
    def overdue(self) -> bool:
        due_at = self.assignment.due_at
        return not self.finished and due_at is not None and due_at < timezone.now()

    @property
    def marks(self) -> int:
        return sum(p.submission.final_marks for p in self.pieces if p.submission and p.finished)

    @property
    def full_marks(self) -> int:
        return sum(p.submission.full_marks for p in self.pieces if p.submission and p.finished)

    def next_after(self, position: int) -> Piece | None:
        others = [piece for piece in self.to_do if piece.puzzle.position != position]
        return min(others, key=lambda piece: piece.puzzle.position < position, default=None)


def work_of(pupil: Pupil, assignments: list[Assignment]) -> list[Work]:
    submissions = Submission.objects.visible_to(pupil).filter(assignment__in=assignments)
    by_puzzle = {submission.puzzle_id: submission for submission in submissions}
    pieces = defaultdict(list)
    for puzzle in Puzzle.objects.set_for(pupil).filter(assignment__in=assignments):
        pieces[puzzle.assignment_id].append(Piece(puzzle, by_puzzle.get(puzzle.pk)))
    return [Work(assignment, pieces[assignment.pk]) for assignment in assignments]


def work_on(pupil: Pupil, assignment: Assignment) -> Work:
    """A pupil who comes before a worker has dealt their own ladders need not wait for it."""
    (work,) = work_of(pupil, [assignment])
    if assignment.own_ladders and not work.pieces:
        deal(assignment)
        (work,) = work_of(pupil, [assignment])
    return work


def all_work(pupil: Pupil) -> list[Work]:
    """What is due soonest comes first, then the newest."""
    assignments = list(Assignment.objects.visible_to(pupil))
    assignments.sort(key=lambda each: (each.due_at is None, each.due_at))
    return work_of(pupil, assignments)


def has_open_test(pupil: Pupil) -> bool:
    """Whether a test has opened for this pupil with a ladder not yet handed in or marked."""
    closed = Q(finished_at__isnull=False, reopened=False) | Q(override__isnull=False)
    handed_in = Submission.objects.filter(closed, puzzle=OuterRef("pk"), pupil=pupil)
    in_a_test = Puzzle.objects.visible_to(pupil).filter(assignment__mode=Assignment.Mode.TEST)
    return in_a_test.filter(~Exists(handed_in)).exists()
