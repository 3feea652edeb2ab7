"""What a pupil has to do, and how far each piece has come."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from classroom.assignments.own_ladders import ask_for_missing_deal
from classroom.models import Assignment, Pupil, Puzzle, Submission
from classroom.models.assignments import PuzzleQuerySet

CLOSED = Q(finished_at__isnull=False, reopened=False)  # Submission.closed, for the database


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
    coming: list[int]  # the positions whose own ladders are still to be dealt
    due_at: datetime | None  # for this pupil

    @property
    def positions(self) -> list[tuple[int, bool]]:
        """Each ladder's position, be it dealt yet or not, and whether it is finished."""
        here = {piece.puzzle.position: piece.finished for piece in self.pieces}
        return sorted((dict.fromkeys(self.coming, False) | here).items())

    @property
    def open_positions(self) -> list[int]:
        return [position for position, finished in self.positions if not finished]

    @property
    def to_do(self) -> list[Piece]:
        return [piece for piece in self.pieces if not piece.finished]

    @property
    def finished(self) -> bool:
        return bool(self.pieces) and not self.open_positions

    @property
    def is_being_dealt(self) -> bool:
        return bool(self.coming)

    @property
    def listed_pieces(self) -> list[Piece]:
        """No pieces during the first deal, for a reader who would take the first few for all."""
        is_begun = any(piece.submission for piece in self.pieces)
        return self.pieces if is_begun or not self.coming else []

    @property
    def started(self) -> bool:
        return any(piece.submission and piece.submission.started_at for piece in self.pieces)

    @property
    def overdue(self) -> bool:
        return not self.finished and self.due_at is not None and self.due_at < timezone.now()

    @property
    def marks(self) -> int:
        return sum(p.submission.final_marks for p in self.pieces if p.submission and p.finished)

    @property
    def full_marks(self) -> int:
        return sum(p.submission.full_marks for p in self.pieces if p.submission and p.finished)

    def next_after(self, position: int) -> int | None:
        others = [other for other in self.open_positions if other != position]
        return min(others, key=lambda other: other < position, default=None)


def _undealt(pupil: Pupil) -> PuzzleQuerySet:
    """Of any assignment, the patterns after which this pupil has no own ladder."""
    hers = pupil.own_puzzles.filter(
        assignment=OuterRef("assignment"), position=OuterRef("position")
    )
    patterns = Puzzle.objects.filter(pupil=None, assignment__own_ladders=True)
    return patterns.filter(~Exists(hers), status=Puzzle.Status.READY)


def work_of(pupil: Pupil, assignments: list[Assignment]) -> list[Work]:
    """Also asks for the deal of any own ladders that the pupil lacks."""
    coming, pieces = defaultdict(list), defaultdict(list)
    # These come first, so that a ladder that is dealt between the two queries is not missed.
    if with_own := [each for each in assignments if each.own_ladders]:
        for pattern in _undealt(pupil).filter(assignment__in=with_own):
            coming[pattern.assignment_id].append(pattern.position)
    submissions = Submission.objects.visible_to(pupil).filter(assignment__in=assignments)
    by_puzzle = {submission.puzzle_id: submission for submission in submissions}
    for puzzle in Puzzle.objects.set_for(pupil).filter(assignment__in=assignments):
        pieces[puzzle.assignment_id].append(Piece(puzzle, by_puzzle.get(puzzle.pk)))
    for assignment in with_own:
        if coming[assignment.pk]:
            ask_for_missing_deal(assignment)
    due = due_times(pupil, {each.pk: each.due_at for each in assignments})
    return [Work(each, pieces[each.pk], coming[each.pk], due[each.pk]) for each in assignments]


def due_times(pupil: Pupil, usual: dict[int, datetime | None]) -> dict[int, datetime | None]:
    """`Assignment.due_for` for many: from the class's due times by assignment to the pupil's."""
    hers = dict(pupil.extensions.values_list("assignment", "due_at")) if any(usual.values()) else {}
    return {pk: due_at and max(due_at, hers.get(pk, due_at)) for pk, due_at in usual.items()}


def work_on(pupil: Pupil, assignment: Assignment) -> Work:
    return work_of(pupil, [assignment])[0]


def _puzzles_without(pupil: Pupil, ending: Q) -> PuzzleQuerySet:
    ended = Submission.objects.filter(ending, puzzle=OuterRef("pk"), pupil=pupil)
    to_do = _undealt(pupil) | Puzzle.objects.set_for(pupil).filter(~Exists(ended))
    return to_do.filter(assignment__in=Assignment.objects.visible_to(pupil))


def unclosed_puzzles(pupil: Pupil) -> PuzzleQuerySet:
    """The ladders that have opened for this pupil, and that she can still work on."""
    return _puzzles_without(pupil, CLOSED)


def open_puzzles(pupil: Pupil) -> PuzzleQuerySet:
    """The ladders that have opened for this pupil, and are not yet finished or marked."""
    return _puzzles_without(pupil, CLOSED | Q(override__isnull=False))


def has_open_test(pupil: Pupil) -> bool:
    return open_puzzles(pupil).filter(assignment__mode=Assignment.Mode.TEST).exists()
