"""Spelling ladders: each of a teacher's words is an answer, or else is dictated."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from unicodedata import normalize as compose

from ladders.errors import BadInput, Message, gettext_noop
from ladders.generate.puzzles import Puzzle, puzzle_from
from ladders.generate.spelling_planner import Key, Planner
from ladders.generate.spelling_steps import word_parts
from ladders.generate.walker import require_steps
from ladders.rules import Rules
from ladders.runs import RUN
from ladders.words import MAX_LETTERS, MIN_LETTERS

MAX_WORDS = 200  # the longest built-in list has over 100
MAX_CHARACTERS = 40
USUAL_STEPS = 3

_LETTERS = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class SpellingPlan:
    """How a list is practised. Each word is in one of `used`, `dictated` and `refused`."""

    puzzles: list[Puzzle]  # a clue is "" where the word is to be spoken
    used: list[str]  # the answers in those ladders that are hers, spelt as there
    dictated: list[str]  # as she typed them
    refused: list[str]  # blocked, so never to be shown to a child
    unknown: list[str]  # those dictated that may be slips: in lower case, and in no word list


def spelling_rules(rules: Rules, words: Iterable[str] = ()) -> Rules:
    """The rules that spelling ladders keep: runs of letters, and her words at any level."""
    hers = [word for word in words if not holds_blocked(rules, word)]
    return replace(rules, moves=[RUN], graphemes=(), allowed=[*rules.allowed, *hers])


def spelling_ladders(
    rules: Rules, words: Iterable[str], *, steps: int = USUAL_STEPS, seed: int | None = None
) -> SpellingPlan:
    """Ladders of up to `steps` steps that ask for these words, and the words left to dictate."""
    require_steps(steps)
    rules = spelling_rules(rules)
    typed = _distinct(rules, words)
    refused = [word for word in typed if holds_blocked(rules, word)]
    kept = [word for word in typed if word not in refused]
    names = _names(rules, kept)
    answers = [rules.identity(w) for w in kept if w not in names and _fits_boxes(rules, w)]

    planner = Planner(rules, kept, steps, seed)
    keys = planner.keys(answers)
    asked = {word for key in keys for word in key[1:]}
    dictated = [word for word in kept if rules.identity(word) not in asked]
    return SpellingPlan(
        puzzles=[_puzzle(planner, key) for key in keys],
        used=[planner.spelling(word) for word in answers if word in asked],
        dictated=dictated,
        refused=refused,
        unknown=[w for w in dictated if _is_plain(w) and w.islower() and not _is_known(rules, w)],
    )


def another_spelling_ladder(
    rules: Rules,
    key: Sequence[str],
    words: Iterable[str],
    *,
    seed: int | None = None,
    others: Iterable[Sequence[str]] = (),
) -> Puzzle | None:
    """A different ladder that asks for the same of her `words` as `key`, or None if none does.

    It is no longer than `key`, and keeps clear of the words of `others` where it can. It holds
    no word that `rules` avoid, so this also repairs a ladder.
    """
    rules = spelling_rules(rules)
    old = tuple(map(rules.identity, key))
    planner = Planner(rules, words, len(old) - 1, seed)
    new = planner.another(old, [*old, *(rules.identity(w) for other in others for w in other)])
    return _puzzle(planner, new) if new and new != old else None


def _puzzle(planner: Planner, key: Key) -> Puzzle:
    spelt = [planner.spelling(word) for word in key]
    return replace(puzzle_from(spelt), clues=[planner.clue(word) for word in key[1:]])


def _distinct(rules: Rules, words: Iterable[str]) -> list[str]:
    """Each word once, as first typed. What has no letter, such as a list's numbers, is no word."""
    found: dict[str, str] = {}
    for word in filter(_LETTERS.search, words):
        found.setdefault(rules.identity(word), compose("NFC", word.strip()))
        if len(found) > MAX_WORDS:
            template = gettext_noop("Give at most 200 spelling words.")
            raise BadInput(Message(template), "too_many_words")
    if any(len(word) > MAX_CHARACTERS for word in found.values()):
        template = gettext_noop("A spelling word can have at most 40 characters.")
        raise BadInput(Message(template), "bad_length")
    return list(found.values())


def holds_blocked(rules: Rules, word: str) -> bool:
    """Whether it is blocked whole, or between its hyphens, spaces and apostrophes."""
    parts = _LETTERS.findall(word)
    return not rules.allows(rules.identity(word)) and any(map(rules.is_blocked, [word, *parts]))


def _names(rules: Rules, words: list[str]) -> set[str]:
    """The words whose capital is part of the spelling, as in March. Boxes would lose it.

    A capital on the first word, or on all, is only how the list was typed.
    """
    if word_parts(rules.lexicon.language).capitalises_nouns or not any(map(str.islower, words)):
        return set()
    return {word for word in words[1:] if word.istitle()}


def _fits_boxes(rules: Rules, word: str) -> bool:
    """Whether it may be an answer. An unknown word may be a slip, which no ladder should teach."""
    is_name = not word.islower() and rules.level_of(word) is None
    is_avoided = rules.avoids(rules.identity(word))
    return _is_plain(word) and _is_known(rules, word) and not is_name and not is_avoided


def _is_plain(word: str) -> bool:
    return word.isalpha() and MIN_LETTERS <= len(word) <= MAX_LETTERS


def _is_known(rules: Rules, word: str) -> bool:
    return rules.level_of(word) is not None or rules.allows(rules.identity(word))
