"""What becomes of each thing that a pupil does: the entry that goes into the log."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from classroom.kinds.climb import Climb
from classroom.models import Entry
from ladders import MAX_LETTERS, Rules, fold, normalize
from ladders.languages import language_of
from ladders.phonics.boxes import spell

STORED_LETTERS = 40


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
    upward: bool = False  # at the part that grows from the end word

    @classmethod
    def of(cls, sent: Mapping[str, Any]) -> Self:
        """The event that a board has sent, once its fields are validated."""
        return cls(
            id=sent["id"],
            kind=sent["action"],
            word=spell(sent["boxes"]) if "boxes" in sent else sent.get("word", ""),
            position=sent.get("position"),
            follows=sent.get("follows"),
            typed_at=sent.get("typed_at"),
            withdrawn=sent.get("withdrawn", False),
            upward=sent.get("upward", False) and sent["action"] != Entry.Kind.HAND_IN,
        )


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
        upward=event.upward,
    )
    if event.upward and not climb.has_two_ends:
        return entry
    climb = climb.part(upward=event.upward)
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
    last_move = {e.upward: at for at, e in enumerate(entries) if e.outcome == Entry.Outcome.APPLIED}
    for at, entry in enumerate(entries):
        has_moved = last_move.get(entry.upward, -1) > at
        is_refused = entry.outcome == Entry.Outcome.REFUSED
        if is_refused and not climb.is_past_slip(entry.position, has_moved_since=has_moved):
            return entry
    return None


def builds_on_a_slip(climb: Climb, event: Event, sent_with: Sequence[Entry]) -> bool:
    """Whether the event was made while a word that is now refused still stood on the screen."""
    # A test takes words as they come, and going back names the word that it goes back to.
    if event.follows is None or climb.task.is_test or event.kind == Entry.Kind.BACK:
        return False
    return first_slip(climb, sent_with) is not None


def _judge_word(climb: Climb, event: Event, entry: Entry, outdated: bool) -> None:
    unmarked = climb.task.is_test or event.on_paper
    position = climb.position_for_word(event.position, may_overwrite=unmarked)
    if position is None or not entry.word:
        return
    verdict, entry.before, change = climb.check(position, entry.word)
    entry.word = verdict.word
    if change:
        _note_change(climb.task.rules, entry, *change)
    # An outdated word was meant for another rung: it counts only if it fits here too.
    if outdated and not climb.has_numbered_rungs and (unmarked or verdict.faults):
        return
    entry.position = position
    entry.faults = " ".join(verdict.faults)
    entry.outcome = outcome_of(entry, is_test=climb.task.is_test, longest=climb.longest_word)


def outcome_of(entry: Entry, *, is_test: bool, longest: int = MAX_LETTERS) -> str:
    """Practice refuses every fault; a test only what must not, or cannot, stand on a ladder."""
    if entry.on_paper or not entry.faults:
        return Entry.Outcome.APPLIED
    may_stand = is_test and "blocked" not in entry.fault_codes and len(entry.word) <= longest
    return Entry.Outcome.APPLIED if may_stand else Entry.Outcome.REFUSED


def _note_change(rules: Rules, entry: Entry, word: str, box: int) -> None:
    entry.changed_box = box
    first_letter = fold(rules.boxes(word)[box])[0]
    entry.changed_vowel = first_letter in language_of(rules.lexicon.language).vowels


def _judge_back(climb: Climb, event: Event, entry: Entry) -> None:
    position = climb.position_to_go_back_to(event.position, entry.word)
    if position is not None:
        entry.position, entry.word = position, climb.ladder[position]
        entry.outcome = Entry.Outcome.APPLIED


def _judge_hint(climb: Climb, event: Event, entry: Entry) -> None:
    found = climb.next_hint(event.position) if climb.task.gives_hints else None
    if found:
        entry.position, entry.word, entry.hint_detour = found
        entry.before = climb.ladder[entry.position - 1] if entry.position else ""
        entry.outcome = Entry.Outcome.APPLIED
