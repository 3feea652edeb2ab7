"""Answers written on a worksheet and typed in by the teacher."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from classroom.answers.climb import apply_entry, begin_climb
from classroom.answers.log import append, new_event, save_state, state_of, submission_for, with_task
from classroom.errors import Refusal
from classroom.models import Entry, Pupil, Puzzle, Submission

LEFT_EMPTY = ("?", "_")  # what a teacher types for a clue that the pupil skipped


def enter_from_paper(puzzle: Puzzle, pupil: Pupil, text: str) -> Submission:
    """Mark these words as the pupil's answer, in place of any before. The log keeps the old one.

    The start and end words, which the sheet prints, may be typed or left out.
    """
    return enter_words(puzzle, pupil, words_in(puzzle, text))


def enter_written(puzzle: Puzzle, pupil: Pupil, written: list[str]) -> Submission:
    """As `enter_from_paper`, for words that are known to stand on the rungs after the start."""
    words = begin_climb(puzzle.assignment, puzzle).words_from_paper(written)
    return enter_words(puzzle, pupil, words)


def enter_words(puzzle: Puzzle, pupil: Pupil, words: list[str]) -> Submission:
    """The same, for what `words_in` or `words_but_for` has given."""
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


def words_in(puzzle: Puzzle, text: str) -> list[str]:
    """The words after the start, from a ladder that is typed whole."""
    words = puzzle.assignment.ladder_kind.climb.split(text)
    if not words:
        raise Refusal(_("Type the words that the pupil wrote."))
    climb = begin_climb(puzzle.assignment, puzzle)
    has_start = climb.task.same(words[0], puzzle.start)
    if climb.task.same(puzzle.start, climb.word_asked_at(1)):  # her own ladder opens on a repeat
        has_start = has_start and len(words) > climb.task.par
    return climb.words_from_paper(words[1:] if has_start else words)


def rungs_to_fill(puzzle: Puzzle) -> range:
    """The places in the key that a sheet leaves to the pupil."""
    task = begin_climb(puzzle.assignment, puzzle).task
    return range(1, task.par if task.shows_end else task.par + 1)


def words_but_for(puzzle: Puzzle, written: Mapping[int, str]) -> list[str]:
    """The key's words after the start, but for these rungs. "" is a rung that was left empty."""
    rungs = rungs_to_fill(puzzle)
    for rung, word in written.items():
        if rung not in rungs:
            raise Refusal(_("This ladder has no rung %(number)s to fill in.") % {"number": rung})
        if len(word.split()) > 1:
            raise Refusal(_("A rung takes one word. For more steps, type the whole ladder."))
    words = [written.get(rung, puzzle.key[rung]).strip() or LEFT_EMPTY[0] for rung in rungs]
    return begin_climb(puzzle.assignment, puzzle).words_from_paper(words or [puzzle.end])


@transaction.atomic
def take_back(submission_id: int) -> None:
    """Set a sheet aside, so that the ladder is as the pupil left it online, or not started."""
    submission = with_task().select_for_update(of=["self"]).get(pk=submission_id)
    counted = submission.entries.exclude(outcome=Entry.Outcome.SET_ASIDE).order_by("pk")
    first = counted.filter(on_paper=True).first()
    if first is None:
        return
    since = counted.filter(pk__gte=first.pk)
    if since.filter(on_paper=False).exclude(kind=Entry.Kind.REOPEN).exists():
        raise Refusal(_("The pupil has gone on from this sheet online, so it stays."))
    since.update(outcome=Entry.Outcome.SET_ASIDE)
    climb = begin_climb(submission.assignment, submission.puzzle)
    started_at = finished_at = None
    for entry in counted.all():
        apply_entry(climb, entry)
        started_at = started_at or entry.received_at
        if entry.kind != Entry.Kind.REOPEN:
            finished_at = (finished_at or entry.received_at) if climb.finished else None
    state = state_of(climb, submission) | {"started_at": started_at, "finished_at": finished_at}
    reopened = finished_at is not None and not climb.finished
    save_state(submission, state | {"on_paper": False, "reopened": reopened})
