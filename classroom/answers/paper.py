"""Answers written on a worksheet and typed in by the teacher."""

from django.db import transaction

from classroom.answers.climb import Task
from classroom.answers.events import MAX_LADDER_WORDS
from classroom.answers.log import append, new_event, submission_for
from classroom.errors import Refusal
from classroom.models import Entry, Pupil, Puzzle, Submission
from ladders import Message, split_words, step
from ladders.errors import gettext_noop

LEFT_EMPTY = ("?", "_")  # what a teacher types for a clue that the pupil skipped


def enter_from_paper(puzzle: Puzzle, pupil: Pupil, text: str) -> Submission:
    """Mark these words as the pupil's answer, in place of any before. The log keeps the old one.

    The start and end words, which the sheet prints, may be typed or left out.
    """
    words = _after_the_start(Task(puzzle.assignment, puzzle), split_words(text))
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


def _after_the_start(task: Task, words: list[str]) -> list[str]:
    puzzle = task.puzzle
    if not words:
        raise Refusal(Message(gettext_noop("Type the words that the pupil wrote.")))
    if task.same(words[0], puzzle.start):
        words = words[1:]
    limit = task.par if task.assignment.has_set_words else MAX_LADDER_WORDS - 2
    if len(words) > limit:
        template = gettext_noop("This ladder has room for %(limit)s words after the start.")
        if limit == 1:
            template = gettext_noop("This ladder has room for one word after the start.")
        raise Refusal(Message(template, {"limit": limit}), "too_many_words")
    if task.assignment.has_set_words or not words:
        return words
    if task.index_in(words[:-1], puzzle.end) is not None:
        template = gettext_noop("“%(word)s” is the end word, so nothing can follow it.")
        raise Refusal(Message(template, {"word": puzzle.end}), "past_the_end")
    if task.same(words[-1], puzzle.end):
        return words
    filled_the_sheet = len(words) >= task.par - 1
    reaches_the_end = step(task.rules, words[-1], puzzle.end).move is not None
    return [*words, puzzle.end] if filled_the_sheet or reaches_the_end else words
