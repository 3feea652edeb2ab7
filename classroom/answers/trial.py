"""Try as a pupil: a teacher climbs one of her ladders, and her browser carries how far she is."""

from collections.abc import Sequence

from django.core import signing
from django.utils import translation
from django.utils.translation import gettext as _

from classroom.answers import unsaved
from classroom.answers.events import Event
from classroom.answers.pupil_board import PupilsBoard, board_with_help
from classroom.errors import Conflict
from classroom.models import Puzzle, Teacher
from classroom.models.assignments import PuzzleQuerySet


class TrialBoard(PupilsBoard):
    carried: str  # the signed snapshot, to send back with the next events


def puzzles_to_try(teacher: Teacher) -> PuzzleQuerySet:
    complete = (Puzzle.Status.READY, Puzzle.Status.HELD)
    puzzles = Puzzle.objects.visible_to(teacher).filter(status__in=complete)
    return puzzles.select_related("assignment__school_class")


def trial_board(puzzle: Puzzle, carried: str = "", events: Sequence[Event] = ()) -> TrialBoard:
    """The board after these events, in the class's language."""
    assignment = puzzle.assignment
    # A snapshot fits only the ladder that it was made on, which she may edit in another tab.
    salt = f"laddergram.trial {puzzle.pk} {puzzle.key} {assignment.mode}"
    try:
        kept = signing.loads(carried, salt=salt) if carried else None
    except signing.BadSignature:
        raise Conflict(_("This ladder has changed. Start it again.")) from None
    submission = unsaved.resume(assignment, puzzle, kept)
    with translation.override(assignment.school_class.language):
        entries = unsaved.advance(submission, events)
        board = board_with_help(submission, assignment.help_level, entries)
    sealed = signing.dumps(unsaved.snapshot(submission), salt=salt, compress=True)
    return {**board, "carried": sealed}
