"""What becomes of each thing that a pupil does: the entry that goes into the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from classroom.answers.climb import Climb
from classroom.answers.hints import next_hint
from classroom.display.board import HIDDEN_LETTER
from classroom.models import Entry
from ladders import MAX_LETTERS, check_word, fold, normalize, step
from ladders.languages import language_of

MAX_LADDER_WORDS = 60
STORED_LETTERS = 40
# Faults of the word itself, whatever stands before it.
WORD_FAULTS = ("not_a_word", "above_level", "blocked", "avoided")


@dataclass(frozen=True)
class Event:
    """What a browser or a teacher asks for."""

    id: str
    kind: str
    word: str = ""
    position: int | None = None
    # The id of the last event that the sender knew of ("" for none), to tell an outdated tab by.
    follows: str | None = None
    typed_at: datetime | None = None
    on_paper: bool = False
    withdrawn: bool = False  # a hint that could not be shown when it was asked for


def judge(climb: Climb, event: Event, *, outdated: bool = False) -> Entry:
    """Judge one event and return its unsaved log entry.

    An `outdated` event was made on a screen that showed another ladder than the stored one.
    """
    entry = Entry(
        client_id=event.id,
        kind=event.kind,
        outcome=Entry.Outcome.SET_ASIDE,
        word=normalize(event.word)[:STORED_LETTERS],
        typed_at=event.typed_at,
        on_paper=event.on_paper,
    )
    if event.kind == Entry.Kind.REOPEN:
        entry.outcome = Entry.Outcome.APPLIED
    elif climb.finished or event.withdrawn:
        pass
    elif event.kind == Entry.Kind.WORD:
        _judge_word(climb, event, entry, outdated)
    elif outdated:
        pass
    elif event.kind == Entry.Kind.BACK:
        _judge_back(climb, event, entry)
    elif event.kind == Entry.Kind.HINT:
        _judge_hint(climb, event, entry)
    else:
        entry.outcome = Entry.Outcome.APPLIED
    return entry


def first_slip(climb: Climb, entries: Sequence[Entry]) -> Entry | None:
    """The first refused word among these entries that the pupil has not got past since."""
    slip = None
    for entry in entries:
        if entry.outcome == Entry.Outcome.REFUSED:
            if not (climb.task.assignment.has_set_words and climb.ladder[entry.position]):
                slip = slip or entry
        elif entry.outcome == Entry.Outcome.APPLIED and not climb.task.assignment.has_set_words:
            slip = None
    return slip


def builds_on_a_slip(climb: Climb, event: Event, sent_with: Sequence[Entry]) -> bool:
    """Whether the event was made while a word that is now refused still stood on the screen."""
    # A test takes words as they come, and going back names the word that it goes back to.
    if event.follows is None or climb.task.assignment.is_test or event.kind == Entry.Kind.BACK:
        return False
    return first_slip(climb, sent_with) is not None


def _judge_word(climb: Climb, event: Event, entry: Entry, outdated: bool) -> None:
    task = climb.task
    unmarked = task.assignment.is_test or event.on_paper
    position = _place_for_word(climb, event.position, may_overwrite=unmarked)
    if position is None or not entry.word:
        return
    if task.assignment.has_set_words:
        outdated = False  # each word names its rung, so none can land on another
        faults = _check_set_word(climb, position, entry)
    else:
        faults = _check_free_word(climb, entry)
    # An outdated word was meant for another rung: it counts only if it fits here too.
    if outdated and (unmarked or faults):
        return
    entry.position = position
    entry.faults = " ".join(faults)
    entry.outcome = outcome_of(entry, is_test=task.assignment.is_test)


def outcome_of(entry: Entry, *, is_test: bool) -> str:
    """Practice refuses every fault; a test only what must not, or cannot, stand on a ladder."""
    if entry.on_paper or not entry.faults:
        return Entry.Outcome.APPLIED
    may_stand = is_test and "blocked" not in entry.fault_codes and len(entry.word) <= MAX_LETTERS
    return Entry.Outcome.APPLIED if may_stand else Entry.Outcome.REFUSED


def _place_for_word(climb: Climb, wanted: int | None, *, may_overwrite: bool) -> int | None:
    if not climb.task.assignment.has_set_words:
        has_room = len(climb.ladder) < MAX_LADDER_WORDS and not climb.at_end
        return len(climb.ladder) if has_room else None
    if wanted is None:
        return next(iter(climb.unanswered), None)
    return wanted if wanted in (climb.task.asked if may_overwrite else climb.unanswered) else None


def _check_free_word(climb: Climb, entry: Entry) -> list[str]:
    task = climb.task
    word = task.rules.spelling(entry.word, meant=task.puzzle.key)
    verdict = check_word(task.rules, climb.ladder, word, end=task.puzzle.end)
    entry.word, entry.before = verdict.word, climb.ladder[-1]
    if verdict.move == "change":
        _note_change(climb, entry, verdict.word, verdict.changed)
    # The key is frozen: no later word list can make it wrong.
    if verdict.faults and task.index_in(task.puzzle.key, verdict.word) is not None:
        return [fault for fault in verdict.faults if fault not in WORD_FAULTS]
    return verdict.faults


def _check_set_word(climb: Climb, position: int, entry: Entry) -> list[str]:
    """Compared with the rung before only if that is right: else a verdict would give it away."""
    rules, key = climb.task.rules, climb.task.puzzle.key
    before = "" if climb.faults[position - 1] else climb.ladder[position - 1]
    verdict = check_word(rules, [before], entry.word, expected=key[position])
    entry.word, entry.before = verdict.word, before
    wanted = step(rules, key[position - 1], key[position])
    if wanted.move == "change":
        _note_change(climb, entry, key[position], wanted.changed)
    return verdict.faults


def _note_change(climb: Climb, entry: Entry, word: str, changed: list[int]) -> None:
    rules = climb.task.rules
    box = fold(rules.boxes(word)[changed[0]])
    entry.changed_box = changed[0]
    entry.changed_vowel = box[0] in language_of(rules.lexicon.language).vowels


def _judge_back(climb: Climb, event: Event, entry: Entry) -> None:
    """Go back to a word or position, or by one. With set words, clear that rung (0 clears all)."""
    task, ladder = climb.task, climb.ladder
    position = event.position
    if task.assignment.has_set_words:
        if position != 0 and position not in task.asked:
            return
    elif entry.word.strip(HIDDEN_LETTER):
        # Offline, the browser counts words that may yet be refused, so the word outranks its place.
        if position is None or not any(task.same(w, entry.word) for w in ladder[position:][:1]):
            position = task.index_in(ladder, entry.word)
    elif position is None:
        position = len(ladder) - 2
    if position is not None and 0 <= position < len(ladder):
        while climb.hides(position) and not task.assignment.has_set_words:
            position -= 1  # nobody can go on from a word that is not shown
        entry.position, entry.word = position, ladder[position]
        entry.outcome = Entry.Outcome.APPLIED


def _judge_hint(climb: Climb, event: Event, entry: Entry) -> None:
    found = next_hint(climb, event.position) if climb.task.assignment.hints else None
    if found:
        entry.position, entry.word = found
        entry.before = climb.ladder[entry.position - 1] if entry.position else ""
        entry.outcome = Entry.Outcome.APPLIED
