"""Answers written on a worksheet and typed in by the teacher."""

from django.db import transaction
from django.utils.translation import gettext as _

from classroom.answers.climb import begin_climb
from classroom.answers.log import append, new_event, submission_for
from classroom.errors import Refusal
from classroom.models import Entry, Pupil, Puzzle, Submission

LEFT_EMPTY = ("?", "_")  # what a teacher types for a clue that the pupil skipped


def enter_from_paper(puzzle: Puzzle, pupil: Pupil, text: str) -> Submission:
    """Mark these words as the pupil's answer, in place of any before. The log keeps the old one.

    The start and end words, which the sheet prints, may be typed or left out.
    """
    words = _after_the_start(puzzle, puzzle.assignment.ladder_kind.climb.split(text))
    return _enter(puzzle, pupil, words)


def enter_written(puzzle: Puzzle, pupil: Pupil, written: list[str]) -> Submission:
    """As `enter_from_paper`, for words that are known to stand on the rungs after the start."""
    return _enter(puzzle, pupil, begin_climb(puzzle.assignment, puzzle).words_from_paper(written))


def _enter(puzzle: Puzzle, pupil: Pupil, words: list[str]) -> Submission:
    events = [
        new_event(Entry.Kind.REOPEN, on_paper=True),
        new_event(Entry.Kind.BACK, position=0, on_paper=True),
        *(
            new_event(Entry.Kind.WORD, word=word, position=position, on_paper=True)
            for position, word in enumerate(words, 1)
            if word not in LEFT_EMPTY
        ),
        new_event(Entry.Kind.HAND_IN, on_paper=True),
    ]
    submission = submission_for(puzzle, pupil)
    with transaction.atomic():
        submission = append(submission, events)[0]
        # An earlier typing of the sheet was the teacher's slip, and must not count in reports.
        earlier = submission.entries.filter(on_paper=True, kind=Entry.Kind.WORD)
        just_now = [event.id for event in events]
        earlier.exclude(client_id__in=just_now).update(outcome=Entry.Outcome.SET_ASIDE)
    return submission


def _after_the_start(puzzle: Puzzle, words: list[str]) -> list[str]:
    if not words:
        raise Refusal(_("Type the words that the pupil wrote."))
    climb = begin_climb(puzzle.assignment, puzzle)
    has_start = climb.task.same(words[0], puzzle.start)
    if climb.task.same(puzzle.start, climb.word_asked_at(1)):  # her own ladder opens on a repeat
        has_start = has_start and len(words) > climb.task.par
    return climb.words_from_paper(words[1:] if has_start else words)
