"""The solver, checker and explorer: the engine's answers, less what a child should not see."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

import ladders
from classroom.display import board
from classroom.errors import Refusal
from classroom.hosting.connections import give_back_connection
from classroom.languages import say
from classroom.play.words import open_rules, require_repeatable
from ladders import Message, Puzzle, Rules, Solution
from ladders.suitability import may_offer, silent_refusal

MAX_TYPED_LETTERS = 40
MAX_AVOIDED_WORDS = 200
MAX_CHECKED_WORDS = 200
MAX_CHECKED_CHARACTERS = 5000
FARTHEST_SHOWN = 50
_DETOUR_SEARCHES = 10


@dataclass(frozen=True)
class SolverResult:
    start: str
    end: str
    steps: int | None
    count: int
    distance: int
    detours: int
    ladders: list[list[str]]
    reason: str | None
    wider_level: str | None
    notes: list[str]
    playable: bool


def solve(rules: Rules, start: str, end: str, avoid: Iterable[str] = ()) -> SolverResult:
    """The shortest ladders. One through a sensitive word is counted, but not listed."""
    give_back_connection()
    require_repeatable(rules, start, end)
    without_own_avoid, rules = rules, replace(rules, avoid={*rules.avoid, *avoid})
    found = ladders.solve(rules, start, end)
    notes = [
        say(_with_unfit_words_hidden(without_own_avoid, message)) for message in found.explanation
    ]
    listed = _offerable_ladders(rules, found)
    if found.ladders and not listed:
        listed = _ladders_around_sensitive_words(rules, found)
    if len(listed) < len(found.ladders) or (listed and listed[0] not in found.ladders):
        notes.append(_("Ladders through words that do not suit children are counted, not shown."))
    if listed and len(listed[0]) - 1 != found.steps:
        notes.append(_("That is why the ladders shown are longer than the shortest."))
    return SolverResult(
        start=found.start,
        end=found.end,
        steps=found.steps,
        count=found.count,
        distance=found.distance,
        detours=found.detours,
        ladders=listed,
        reason=found.reason,
        wider_level=found.wider_level,
        notes=notes,
        playable=bool(listed) and may_offer(rules, found.start, found.end),
    )


def _offerable_ladders(rules: Rules, found: Solution) -> list[list[str]]:
    return [ladder for ladder in found.ladders if may_offer(rules, *ladder[1:-1])]


def _ladders_around_sensitive_words(rules: Rules, found: Solution) -> list[list[str]]:
    for _search in range(_DETOUR_SEARCHES):
        met = {word for ladder in found.ladders for word in ladder[1:-1]}
        rules = replace(rules, avoid={*rules.avoid, *filter(rules.is_sensitive, met)})
        found = ladders.solve(rules, found.start, found.end)
        if (listed := _offerable_ladders(rules, found)) or not found.ladders:
            return listed
    return []


def _with_unfit_words_hidden(rules: Rules, message: Message) -> Message:
    if "words" not in message.params:
        return message
    words = str(message.params["words"]).split(", ")
    shown = [word if may_offer(rules, word) else _hidden(word) for word in words]
    return Message(message.template, {**message.params, "words": ", ".join(shown)})


def _hidden(word: str) -> str:
    return board.HIDDEN_LETTER * len(word)


@dataclass(frozen=True)
class CheckedWord:
    word: str
    faults: list[str]
    changed: list[int]
    note: str


@dataclass(frozen=True)
class CheckerResult:
    valid: bool
    steps: int
    par: int | None
    marks: int
    full_marks: int
    words: list[CheckedWord]


def check(rules: Rules, text: str) -> CheckerResult:
    """Mark a typed ladder, with its rude words hidden."""
    words = ladders.split_words(text)
    if not 2 <= len(words) <= MAX_CHECKED_WORDS:
        template = gettext_noop("Give a ladder of 2 to %(limit)s words.")
        raise Refusal(Message(template, {"limit": MAX_CHECKED_WORDS}))
    if max(map(len, words)) > MAX_TYPED_LETTERS:
        template = gettext_noop("One word is far too long. Put a space or a comma between words.")
        raise Refusal(Message(template))
    marked = ladders.mark(rules, words)
    checked = []
    for before, judged in zip(["", *words], marked.words, strict=False):
        if refusal := silent_refusal(rules, judged.word):
            checked.append(CheckedWord(_hidden(judged.word), judged.faults, [], say(refusal)))
        else:
            note = board.faults_in_words(rules, before, judged.word, judged.faults)
            checked.append(CheckedWord(judged.word, judged.faults, judged.changed, note))
    return CheckerResult(
        marked.valid, marked.steps, marked.par, marked.marks, marked.full_marks, checked
    )


@dataclass(frozen=True)
class ExplorerResult:
    word: str
    aloof: bool
    wider_level: str | None  # at which an aloof word has neighbours
    neighbours: list[str]
    reachable: int
    farthest_steps: int
    farthest: list[str]


def explore(rules: Rules, word: str) -> ExplorerResult:
    """A word's neighbours, and the words farthest from it."""
    give_back_connection()
    require_repeatable(rules, word)
    near, far = ladders.neighbours(rules, word), ladders.farthest(rules, word)
    unavoided = replace(rules, avoid=())
    aloof = not ladders.neighbours(unavoided, word)
    joined_by_rare_words = aloof and ladders.neighbours(replace(unavoided, level="all"), word)
    return ExplorerResult(
        word=rules.spelling(word),
        aloof=aloof,
        wider_level="all" if joined_by_rare_words else None,
        neighbours=[each for each in near if may_offer(rules, each)],
        reachable=far.reachable,
        farthest_steps=far.steps,
        farthest=[each for each in far.words if may_offer(rules, each)][:FARTHEST_SHOWN],
    )


def longest(rules: Rules, length: int) -> list[Puzzle]:
    """The longest ladders through common words: with rare ones, the search outlasts its budget."""
    found = _longest(rules.lexicon.name, not rules.fold_diacritics, length)
    return [puzzle for puzzle in found if may_offer(rules, *puzzle.key)]


@lru_cache(maxsize=128)  # room for every question that can be asked
def _longest(lexicon: str, keep_accents: bool, length: int) -> list[Puzzle]:
    rules = open_rules(None, lexicon, common_only=True, keep_accents=keep_accents)
    give_back_connection()
    return ladders.hardest(rules, length)
