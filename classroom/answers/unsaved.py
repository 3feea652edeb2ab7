"""Climbs that are no part of the gradebook: marked like an answer, on rows that are never saved.

Begin with `blank_submission`, whose assignment and puzzle may be unsaved too. The caller keeps the
`snapshot` wherever suits it, and draws the board with `board_with_help`.
"""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from classroom.answers.events import Event
from classroom.answers.log import blank_submission, judge_new
from classroom.models import Assignment, Entry, Puzzle, Submission

Snapshot = dict[str, Any]

_KEPT = (
    *("ladder", "faults", "first_tries", "typed", "valid", "marks", "hints", "hint_detour"),
    *("refused_in_a_row", "revision", "last_client_id", "lower", "lower_faults"),
)


def advance(
    submission: Submission, events: Sequence[Event], judged: dict[str, Entry] | None = None
) -> list[Entry]:
    """Judge the events and move the submission on, in memory. Returns each event's entry.

    `judged` holds, by id, the entries of those that have been sent before.
    """
    entries, new, changes = judge_new(submission, events, judged or {})
    vars(submission).update(changes, revision=submission.revision + len(new))
    return [entries[event.id] for event in events]


def snapshot(submission: Submission) -> Snapshot:
    """How far it has come, as JSON. It holds the answers, and in a test their faults."""
    return {name: getattr(submission, name) for name in _KEPT} | {"closed": submission.closed}


def resume(assignment: Assignment, puzzle: Puzzle, kept: Snapshot | None) -> Submission:
    """The submission of a snapshot, or a blank one for none."""
    submission = blank_submission(assignment, puzzle)
    if kept:
        vars(submission).update({name: kept[name] for name in _KEPT if name in kept})
        submission.finished_at = timezone.now() if kept["closed"] else None
    return submission
