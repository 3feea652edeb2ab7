"""A teacher accepts a refused word, and the answers that used it are marked again."""

from contextlib import suppress
from copy import copy
from dataclasses import dataclass

from django.db import transaction

from classroom.answers.climb import apply_entry, begin_climb
from classroom.answers.events import Event, judge, outcome_of
from classroom.answers.log import COLLISIONS_TOLERATED, Overtaken, save_state, state_of, with_task
from classroom.assignments.rules import rules_of
from classroom.errors import Refusal
from classroom.kinds.climb import Climb
from classroom.models import Assignment, Entry, SchoolClass, Submission
from classroom.web.forms import MAX_LISTED_WORDS
from ladders import FAULTS, MAX_LETTERS, MIN_LETTERS, WORD_FAULTS, Message, normalize
from ladders.errors import gettext_noop

JUDGED_FIELDS = ["outcome", "position", "before", "faults", "changed_box", "changed_vowel"]


@dataclass(frozen=True)
class MarksChange:
    """The computed marks; an override stays as it is."""

    submission: Submission
    marks_before: int
    marks_after: int


def allow_word(assignment: Assignment, word: str, *, for_class: bool) -> str:
    """Allow the word from now on, and return it as it is stored."""
    word = normalize(word)
    if not (word.isalpha() and MIN_LETTERS <= len(word) <= MAX_LETTERS):
        template = gettext_noop("Only a word of 2 to 15 letters can be accepted.")
        raise Refusal(Message(template))
    _allow(assignment, word, for_class)
    return word


def answers_with(assignment: Assignment, word: str, *, for_class: bool) -> list[int]:
    """The submissions in which the word was a fault. With set words, it stays one."""
    scope = assignment.school_class.assignments.all() if for_class else [assignment]
    return [pk for each in scope if each.ladder_kind.any_route for pk in _users_of(each, word)]


def mark_again(submission_id: int, word: str) -> MarksChange | None:
    """Returns the change, if the ladder, its verdicts or its marks are other than they were."""
    for _attempt in range(COLLISIONS_TOLERATED):
        with suppress(Overtaken):
            return _mark_again(submission_id, word)
    raise Overtaken


@transaction.atomic
def _allow(assignment: Assignment, word: str, for_class: bool) -> None:
    """Add it to the allowed words, and take it off the avoid-list, which would outrank them."""
    owner = assignment.school_class if for_class else assignment
    model: type[Assignment | SchoolClass] = type(owner)
    rows = model.objects.filter(pk=owner.pk)
    allowed, avoid = rows.select_for_update().values_list("allowed", "avoid").get()
    identity = rules_of(assignment).identity
    if word not in allowed and len(allowed) >= MAX_LISTED_WORDS:
        template = gettext_noop("%(limit)s words are accepted already. Take one back first.")
        raise Refusal(Message(template, {"limit": MAX_LISTED_WORDS}))
    owner.allowed = sorted({*allowed, word})
    owner.avoid = [other for other in avoid if identity(other) != identity(word)]
    rows.update(allowed=owner.allowed, avoid=owner.avoid)
    if for_class and identity(word) in map(identity, assignment.avoid):
        _allow(assignment, word, for_class=False)


def _users_of(assignment: Assignment, word: str) -> list[int]:
    identity = rules_of(assignment).identity
    faulted = Entry.objects.filter(submission__assignment=assignment).exclude(faults="")
    tries = faulted.order_by().values_list("submission", "word").distinct()
    return sorted({submission for submission, tried in tries if identity(tried) == identity(word)})


def _mark_again(submission_id: int, word: str) -> MarksChange | None:
    """Like a pupil's word, it is judged without a lock, so that no pupil waits for it."""
    submission = with_task().filter(pk=submission_id).first()
    if submission is None:
        return None
    task, marks_before = _from_the_start(submission).task, submission.marks
    if task.rules.avoids(task.rules.identity(word)):
        return None  # this assignment has its own reason to refuse it
    entries = list(submission.entries.all())
    as_stored = [_judgement(entry) for entry in entries]
    pardoned = [e for e in entries if task.same(e.word, word) and _word_faults(e)]
    for entry in pardoned:
        entry.faults = " ".join(f for f in entry.fault_codes if f not in WORD_FAULTS)

    climb, entries = _better_ladder(submission, entries) or _same_ladder(
        submission, entries, pardoned
    )
    state = state_of(climb, submission)
    shown = ("ladder", "faults", "lower", "lower_faults")
    changed = any(state[name] != getattr(submission, name) for name in shown)
    with transaction.atomic():
        save_state(submission, state)
        for entry, stored in zip(entries, as_stored, strict=True):
            if _judgement(entry) != stored:
                entry.save(update_fields=JUDGED_FIELDS)
    return MarksChange(submission, marks_before, submission.marks) if changed else None


def _from_the_start(submission: Submission) -> Climb:
    return begin_climb(submission.assignment, submission.puzzle)


def _better_ladder(
    submission: Submission, entries: list[Entry]
) -> tuple[Climb, list[Entry]] | None:
    """The ladder that a finished pupil would have had, if that is better than the one they have."""
    if not submission.closed:
        return None  # the next word must be judged against what the pupil's screen shows
    climb, replayed = _replay(submission, entries)
    gain = climb.marks(submission.full_marks) - submission.marks
    goes_further = climb.ladder[: len(submission.ladder)] == submission.ladder
    is_better = climb.finished and (gain > 0 or (gain == 0 and goes_further))
    return (climb, replayed) if is_better else None


def _same_ladder(
    submission: Submission, entries: list[Entry], pardoned: list[Entry]
) -> tuple[Climb, list[Entry]]:
    """The pupil's words stay where they are. A refused try just stops counting as a fault."""
    for entry in pardoned:
        if entry.outcome == Entry.Outcome.REFUSED and not entry.faults:
            entry.outcome = Entry.Outcome.SET_ASIDE
    climb = _from_the_start(submission)
    for entry in entries:
        apply_entry(climb, entry)
    return climb, entries


def _judgement(entry: Entry) -> list[object]:
    return [getattr(entry, name) for name in JUDGED_FIELDS]


def _word_faults(entry: Entry) -> list[str]:
    return [fault for fault in entry.fault_codes if fault in WORD_FAULTS]


def _replay(submission: Submission, entries: list[Entry]) -> tuple[Climb, list[Entry]]:
    """The log as it would have gone with the entries' faults as they now stand."""
    climb, replayed = _from_the_start(submission), []
    for stored in entries:
        entry = stored if stored.outcome == Entry.Outcome.SET_ASIDE else _judge_again(climb, stored)
        apply_entry(climb, entry)
        replayed.append(entry)
    return climb, replayed


def _judge_again(climb: Climb, stored: Entry) -> Entry:
    task, entry = climb.task, copy(stored)
    if stored.kind == Entry.Kind.HINT:
        _place_hint_again(climb, entry)
        return entry
    event = Event(
        "",
        stored.kind,
        stored.word,
        stored.position,
        on_paper=stored.on_paper,
        upward=stored.upward,
    )
    again = judge(climb, event)
    for name in JUDGED_FIELDS:
        setattr(entry, name, getattr(again, name))
    if stored.kind == Entry.Kind.WORD and again.outcome != Entry.Outcome.SET_ASIDE:
        # Whether it is a word stays as first judged: a newer word list changes no past mark.
        step_faults = [fault for fault in again.fault_codes if fault not in WORD_FAULTS]
        entry.faults = " ".join(sorted(step_faults + _word_faults(stored), key=FAULTS.index))
        entry.outcome = outcome_of(entry, is_test=task.is_test)
    return entry


def _place_hint_again(climb: Climb, hint: Entry) -> None:
    """The same word, after the word that it followed, wherever that now stands."""
    words = climb.part(upward=hint.upward).ladder
    standing, before = (climb.task.index_in(words, word) for word in (hint.word, hint.before))
    is_closed = climb.finished or (hint.upward and not climb.has_two_ends)
    if is_closed or (standing is None and before is None):
        hint.outcome = Entry.Outcome.SET_ASIDE
    elif standing is not None:
        hint.position = standing
    elif before is not None:
        hint.position = before + 1
