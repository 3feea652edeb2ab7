"""Storing what a pupil does on a ladder of My climb: each event exactly once."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from classroom.answers import unsaved
from classroom.answers.events import Event
from classroom.answers.log import COLLISIONS_TOLERATED, Overtaken
from classroom.answers.pupil_board import PupilsBoard, board_with_help
from classroom.display.board import marks_figure
from classroom.models import ClimbLadder, Entry, Submission
from classroom.my_climb.rows import submission_of

MAX_ENTRIES = 500  # a ladder that reaches it is withdrawn, so that the pupil can go on
_LOGGED = ("client_id", "kind", "outcome", "position", "upward", "word", "before", "faults")


def board_of(ladder: ClimbLadder, latest: Sequence[Entry] = ()) -> PupilsBoard:
    """Like an assignment's, but with no marks."""
    submission = submission_of(ladder)
    # After a reload, a word that was just refused is still there to mend.
    refused = [Entry(**each) for each in ladder.log if each["outcome"] == Entry.Outcome.REFUSED]
    slip = refused[-1:] if submission.refused_in_a_row else []
    board = board_with_help(submission, ladder.options["help_level"], latest or slip)
    board["submission"] = ladder.pk
    if not latest:
        board["verdict"] = None
    if result := board["result"]:
        marks = marks_figure(submission.marks, submission.full_marks)
        result["figures"] = [figure for figure in result["figures"] if figure != marks]
    return board


def append(ladder: ClimbLadder, events: Sequence[Event]) -> list[Entry]:
    """Judge and store the events that are new, and return every event's entry.

    Judging may search, so it takes no lock; the write succeeds only if nothing came between.
    """
    for _attempt in range(COLLISIONS_TOLERATED):
        submission = submission_of(ladder)
        stored = {fields["client_id"]: Entry(**fields) for fields in ladder.log}
        sent_again = {event.id: stored[event.id] for event in events if event.id in stored}
        entries = unsaved.advance(submission, events, sent_again)
        everything = stored | {entry.client_id: entry for entry in entries}
        if len(everything) == len(stored) or len(stored) >= MAX_ENTRIES:
            return entries
        changes = _changes(ladder, submission, list(everything.values()))
        if ClimbLadder.objects.filter(pk=ladder.pk, revision=ladder.revision).update(**changes):
            vars(ladder).update(changes)
            return entries
        ladder.refresh_from_db()
    raise Overtaken


def _changes(ladder: ClimbLadder, submission: Submission, log: list[Entry]) -> dict[str, Any]:
    changes = {
        "log": [{name: getattr(entry, name) for name in _LOGGED} for entry in log],
        "state": unsaved.snapshot(submission),
        "revision": ladder.revision + 1,
    }
    if ladder.status != ClimbLadder.Status.OPEN:
        return changes
    changes["active_at"] = timezone.now()
    if submission.closed:
        ended = ClimbLadder.Status.CLIMBED if submission.valid else ClimbLadder.Status.HANDED_IN
        changes |= {"status": ended, **_first_tries(submission, log)}
    elif len(log) >= MAX_ENTRIES:
        changes["status"] = ClimbLadder.Status.WITHDRAWN
    return changes


def _first_tries(submission: Submission, log: list[Entry]) -> dict[str, int]:
    """On her own route, a rung counts as right at once if it had no refused word and no hint."""
    par = len(submission.puzzle.key) - 1
    if not submission.assignment.ladder_kind.any_route:
        return {"asked": par, "right": submission.right_at_first_try}
    counted = [entry for entry in log if entry.outcome != Entry.Outcome.SET_ASIDE]
    slips = {(e.position, e.upward) for e in counted if e.faults or e.kind == Entry.Kind.HINT}
    return {"asked": max(submission.steps, par), "right": max(0, submission.steps - len(slips))}
