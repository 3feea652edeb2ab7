"""Keeping teachers, pupils and jobs out of each other's way on one assignment."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from classroom.errors import Conflict
from classroom.models import Assignment, Puzzle, Submission
from classroom.models.assignments import PuzzleQuerySet
from classroom.models.classes import BEING_ERASED

# A change to one of these may spoil a key.
KEY_RULES = (
    "lexicon",
    "word_list_id",
    "level",
    "keep_accents",
    "prefer_everyday",
    "avoid",
    "moves",
    "graphemes",
)
# Where the graphemes came from. It bears on which words are drawn, and on no mark.
LESSON_FIELDS = ("lesson", "blends", "held_back")
# What pupils' work was done under. It stays as it is once there is any.
FROZEN_RULES = (*KEY_RULES, "hide_end", "reading_steps", "own_ladders", "mode", "strict_marks")


def load_assignment(assignment_id: int) -> Assignment | None:
    return Assignment.objects.select_related("school_class").filter(pk=assignment_id).first()


@contextmanager
def lock_assignment(assignment: Assignment) -> Iterator[Assignment]:
    """A transaction, with the assignment as it now stands and nobody else changing it.

    Locking its puzzles waits for pupils who are just opening one. The assignment's own lock is
    the weaker kind, which lets them finish.
    """
    with transaction.atomic():
        rows = Assignment.objects.select_for_update(no_key=True)
        fresh = rows.filter(pk=assignment.pk).first()
        if fresh is None or fresh.deleted_at == BEING_ERASED:
            raise Conflict(_("This assignment is gone."))
        list(fresh.puzzles.select_for_update().order_by("pk").values_list("pk"))
        yield fresh


def rules_stamp(assignment: Assignment) -> list[object]:
    """Differs whenever a search that began earlier may no longer hold."""
    school_class = assignment.school_class
    return [*(getattr(assignment, name) for name in KEY_RULES), school_class.avoid]


def teachers_puzzles(assignment: Assignment) -> PuzzleQuerySet:
    """The ladders that the teacher set, as opposed to those dealt to single pupils."""
    return Puzzle.objects.filter(assignment=assignment, pupil=None)


def own_puzzles(assignment: Assignment) -> PuzzleQuerySet:
    """The ladders that were dealt after a pattern."""
    own = Puzzle.objects.filter(assignment=assignment, pupil__isnull=False)
    return own.exclude(position=Puzzle.MISSED_WORDS_POSITION)


def locked_positions(assignment: Assignment) -> set[int]:
    submissions = Submission.objects.filter(assignment=assignment).order_by()
    return set(submissions.values_list("puzzle__position", flat=True).distinct())
