"""Between a stored `ClimbLadder` and the unsaved assignment, puzzle and submission that mark it."""

from typing import Any

from classroom.answers import unsaved
from classroom.models import Assignment, ClimbLadder, Pupil, Puzzle, Submission

# What is taken over from the class's work. The rest is as in any practice with hints.
OPTIONS = (
    *("kind", "lexicon", "keep_accents", "avoid", "allowed", "moves"),
    *("graphemes", "blends", "held_back", "reading_steps"),
)
_PUZZLE = ("start", "end", "key", "clues", "typed", "names", "splits")


def options_of(assignment: Assignment) -> dict[str, Any]:
    return {name: getattr(assignment, name) for name in OPTIONS}


def practice(pupil: Pupil, options: dict[str, Any]) -> Assignment:
    return Assignment(school_class=pupil.school_class, hide_end=True, **options)


def new_row(pupil: Pupil, assignment: Assignment, puzzle: Puzzle, level: int) -> ClimbLadder:
    return ClimbLadder(
        pupil=pupil,
        school_class=pupil.school_class,
        options=options_of(assignment) | {"help_level": assignment.help_level},
        puzzle={name: getattr(puzzle, name) for name in _PUZZLE},
        level=level,
    )


def submission_of(ladder: ClimbLadder) -> Submission:
    assignment = practice(ladder.pupil, ladder.options)
    puzzle = Puzzle(pk=ladder.pk, **ladder.puzzle)  # the id keeps shuffled tiles in place
    submission = unsaved.resume(assignment, puzzle, ladder.state)
    submission.pupil = ladder.pupil
    if ladder.status != ClimbLadder.Status.OPEN:
        submission.finished_at = ladder.active_at
    return submission
