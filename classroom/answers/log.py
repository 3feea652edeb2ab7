"""Storing what pupils do: each event exactly once, and acknowledged only after the commit."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.answers.climb import apply_entry, begin_climb, climb_of
from classroom.answers.events import Event as Event
from classroom.answers.events import builds_on_a_slip, judge
from classroom.errors import Refusal
from classroom.kinds.climb import Climb
from classroom.models import Assignment, Entry, Pupil, Puzzle, Submission
from classroom.models.prepared import PreparedQuery, update_and_insert
from classroom.models.submissions import SubmissionQuerySet
from ladders import normalize

MAX_ENTRIES = 5000
COLLISIONS_TOLERATED = 50
OPENING_AND_CLOSING = (Entry.Kind.REOPEN, Entry.Kind.HAND_IN)
UNUSED_IN_CLIMBING = [
    *(f"puzzle__{name}" for name in Puzzle.EDITING_FIELDS),
    *(f"assignment__{name}" for name in ("title", "note", "link_token", "created_at", "opens_at")),
    *(f"assignment__school_class__{name}" for name in ("name", "code", "time_zone", "created_at")),
]


class LogIsFull(Refusal):
    """A ladder's log has reached `MAX_ENTRIES`."""


class Overtaken(Exception):
    """Another request changed the submission between our reading and our writing."""


def with_task() -> SubmissionQuerySet:
    """Submissions with what it takes to judge a word and draw the board, and little else."""
    submissions = Submission.objects.select_related("puzzle", "assignment__school_class")
    return submissions.defer(*UNUSED_IN_CLIMBING)


_of_pupil = PreparedQuery(
    lambda pupil, pk: with_task().visible_to(Pupil(pk=pupil)).filter(pk=pk), int, int
)
_on_puzzle = PreparedQuery(
    lambda pupil, puzzle: with_task().filter(pupil=pupil, puzzle=puzzle), int, int
)
_puzzle_of_pupil = PreparedQuery(
    lambda pupil, school_class, pk: Puzzle.objects.visible_to(
        Pupil(pk=pupil, school_class_id=school_class)
    ).filter(pk=pk),
    int,
    int,
    int,
)
_locked = PreparedQuery(lambda pk: Puzzle.objects.select_for_update().filter(pk=pk), int)
_assignment = PreparedQuery(
    lambda pk: Assignment.objects.select_related("school_class").filter(pk=pk), int
)


def pupils_puzzle(pupil: Pupil, puzzle_id: int) -> Puzzle | None:
    return _puzzle_of_pupil.first(pupil.pk, pupil.school_class_id, puzzle_id)


def pupils_submission(pupil: Pupil, submission_id: int) -> Submission | None:
    return _of_pupil.first(pupil.pk, submission_id)


def open_submission(puzzle: Puzzle, pupil: Pupil) -> Submission:
    """The submission of a pupil who is looking at the ladder."""
    submission = submission_for(puzzle, pupil, opened=True)
    if not submission.opened:
        submission.opened, submission.active_at = True, timezone.now()
        submission.save(update_fields=["opened", "active_at"])
    return submission


def submission_for(puzzle: Puzzle, pupil: Pupil, *, opened: bool = False) -> Submission:
    """The pupil's submission, made if need be. From then on the puzzle is locked."""
    if found := _on_puzzle.first(pupil.pk, puzzle.pk):
        return found
    with transaction.atomic():
        # Read afresh under a lock, since the teacher may be editing it this very moment.
        fresh, assignment = _locked.first(puzzle.pk), _assignment.first(puzzle.assignment_id)
        if fresh is None or assignment is None or fresh.status != Puzzle.Status.READY:
            raise Puzzle.DoesNotExist
        if found := _on_puzzle.first(pupil.pk, puzzle.pk):  # another tab came first
            return found
        submission = blank_submission(assignment, fresh)
        submission.pupil, submission.opened = pupil, opened
        submission.save()
        return submission


def blank_submission(assignment: Assignment, puzzle: Puzzle) -> Submission:
    """An unsaved submission at the foot of its ladder."""
    climb = begin_climb(assignment, puzzle)
    return Submission(
        assignment=assignment,
        puzzle=puzzle,
        ladder=climb.ladder,
        faults=climb.faults,
        first_tries=climb.first_tries,
        full_marks=climb.full_marks,
    )


def record(submission_id: int, events: Sequence[Event]) -> Submission:
    return append(with_task().get(pk=submission_id), events)[0]


def append(submission: Submission, events: Sequence[Event]) -> tuple[Submission, list[Entry]]:
    """Judge and store the events that are new. Returns the new state, and every event's entry.

    Judging may search, so it takes no lock; the write succeeds only if nothing came between.
    """
    stored: dict[str, Entry] = {}
    for _attempt in range(COLLISIONS_TOLERATED):
        try:
            entries = _append_new(submission, events, stored)
        except (Overtaken, IntegrityError):
            submission = with_task().get(pk=submission.pk)
            seen = submission.entries.filter(client_id__in=[event.id for event in events])
            stored = {entry.client_id: entry for entry in seen}
        else:
            return submission, [entries[event.id] for event in events]
    raise Overtaken


def _append_new(
    submission: Submission, events: Sequence[Event], stored: dict[str, Entry]
) -> dict[str, Entry]:
    """The entries of all the events, by id: those already `stored`, and the new ones."""
    entries, new, changes = judge_new(submission, events, stored)
    if new:
        save_state(submission, changes, new)
    return entries


def judge_new(
    submission: Submission, events: Sequence[Event], stored: dict[str, Entry]
) -> tuple[dict[str, Entry], list[Entry], dict[str, Any]]:
    """Every event's entry by id, those that are new, and the fields that follow. Stores nothing."""
    climb, now = climb_of(submission), timezone.now()
    last_id = submission.last_client_id
    entries, new = dict(stored), []
    for event in events:
        if event.id in entries:
            continue
        outdated = event.follows not in (None, last_id)
        outdated = outdated or builds_on_a_slip(climb, event, list(entries.values()))
        entry = entries[event.id] = judge(climb, event, outdated=outdated)
        entry.submission_id, entry.received_at = submission.pk, now
        new.append(entry)
        apply_entry(climb, entry)
        if entry.outcome != Entry.Outcome.SET_ASIDE or event.follows == last_id:
            last_id = event.id
    if not new:
        return entries, new, {}
    if submission.revision + len(new) > MAX_ENTRIES:
        raise LogIsFull(_("This ladder has had too many tries."))
    changes = state_of(climb, submission) | _activity(submission, climb, new, now)
    if climb.task.is_test:
        changes["typed"] = _typed(submission, climb, [(e, entries[e.id]) for e in events])
    return entries, new, changes | {"last_client_id": last_id}


def _activity(
    submission: Submission, climb: Climb, new: list[Entry], now: datetime
) -> dict[str, Any]:
    """The times and flags that follow from these entries."""
    counted = [entry for entry in new if entry.outcome != Entry.Outcome.SET_ASIDE]
    if submission.finished_at and all(entry.kind in OPENING_AND_CLOSING for entry in counted):
        return {"reopened": not climb.finished}  # the work is as it was, and so is its time
    if not counted:
        return {}
    return {
        "started_at": submission.started_at or now,
        "active_at": now,
        "finished_at": now if climb.finished else None,
        "on_paper": counted[-1].on_paper,
        "reopened": False,
    }


def _typed(
    submission: Submission, climb: Climb, judged: list[tuple[Event, Entry]]
) -> dict[str, str]:
    """How the pupil spelt the ladder's words, where the dictionary spells them otherwise."""
    typed = submission.typed | {
        entry.word: normalize(event.word) if entry.kind == Entry.Kind.WORD else entry.word
        for event, entry in judged
        if entry.outcome == Entry.Outcome.APPLIED and entry.kind != Entry.Kind.BACK
    }
    words = climb.ladder[1:] + climb.lower
    return {word: typed[word] for word in words if typed.get(word, word) != word}


def state_of(climb: Climb, submission: Submission) -> dict[str, Any]:
    return {
        "ladder": climb.ladder,
        "faults": climb.faults,
        "lower": climb.lower,
        "lower_faults": climb.lower_faults,
        "first_tries": climb.first_tries,
        "valid": climb.valid,
        "marks": climb.marks(submission.full_marks),
        "hints": climb.hints,
        "hint_detour": climb.hint_detour,
        "refused_in_a_row": climb.refused_in_a_row,
    }


def save_state(submission: Submission, state: dict[str, Any], new: Sequence[Entry] = ()) -> None:
    """Write what differs and the new entries, unless the row has changed since it was read."""
    changes = {name: value for name, value in state.items() if getattr(submission, name) != value}
    changes["revision"] = submission.revision + (len(new) or 1)
    if not update_and_insert(submission, submission.revision, changes, new):
        raise Overtaken
    vars(submission).update(changes)


def new_event(kind: str, **fields: Any) -> Event:
    return Event(id=secrets.token_hex(12), kind=kind, **fields)


def reopen(submission: Submission) -> Submission:
    """Let the pupil go on with a finished ladder."""
    return record(submission.pk, [new_event(Entry.Kind.REOPEN)])


@transaction.atomic
def undo_reopen(submission_id: int) -> Submission:
    """Close a reopened ladder again, unless the pupil has gone on with it meanwhile."""
    submission = with_task().select_for_update(of=["self"]).get(pk=submission_id)
    if submission.reopened:
        counted = submission.entries.exclude(outcome=Entry.Outcome.SET_ASIDE)
        latest_work = counted.exclude(kind=Entry.Kind.REOPEN).order_by("-pk").values("pk")[:1]
        counted.filter(pk__gt=latest_work).update(outcome=Entry.Outcome.SET_ASIDE)
        save_state(submission, {"reopened": False})
    return submission
