"""Carroll puzzles of a given length and par, and the checks that all generators share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from random import Random

from ladders.errors import (
    BadInput,
    GaveUp,
    Message,
    NoPuzzle,
    Shape,
    gettext_noop,
    require_one_of,
)
from ladders.generate.catalogue import Pair, catalogue
from ladders.languages import language_of
from ladders.rules import Rules
from ladders.search.budget import Budget, sweep_budget
from ladders.words import MAX_LETTERS, MIN_LETTERS

MAX_PUZZLES = 2000
_FEWEST_STEPS_OFFERED = 3
DIFFICULTIES = {"easy": (3, 4), "medium": (5, 6), "hard": (7, 9)}


@dataclass(frozen=True)
class Puzzle:
    """Two words to join, with the answer as `key`. `clues` are for the words after the start."""

    start: str
    end: str
    par: int
    key: list[str]
    clues: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Preset:
    """The length, steps and level that suit an age."""

    name: str
    label: Message
    length: int
    steps: int
    level: str

    def length_in(self, language: str) -> int:
        return max(self.length, language_of(language).beginners_letters)


PRESETS = (
    Preset("first", Message(gettext_noop("First ladders (ages 6–7)")), 3, 3, "early"),
    Preset("growing", Message(gettext_noop("Growing readers (ages 7–8)")), 3, 4, "early"),
    Preset("confident", Message(gettext_noop("Confident readers (ages 8–10)")), 4, 4, "everyday"),
    Preset("tricky", Message(gettext_noop("Tricky (ages 10–12)")), 4, 5, "everyday"),
    Preset("challenge", Message(gettext_noop("A real challenge (ages 12–14)")), 5, 6, "everyday"),
)


def puzzle_from(key: list[str]) -> Puzzle:
    return Puzzle(key[0], key[-1], len(key) - 1, key)


def require_length(length: int) -> None:
    if not MIN_LETTERS <= length <= MAX_LETTERS:
        raise BadInput(Message(gettext_noop("Words have 2 to 15 letters.")), "bad_length")


def require_count(count: int) -> None:
    if not 1 <= count <= MAX_PUZZLES:
        raise BadInput(Message(gettext_noop("Ask for 1 to 2,000 ladders.")), "bad_count")


def word_choices(rules: Rules) -> list[Rules]:
    """The rules to draw words under, best first. An own list may hold few graded words."""
    if rules.level in ("early", "everyday"):
        return [rules]
    levels = ["everyday"] if rules.lexicon.built_in else ["everyday", "common"]
    return [replace(rules, level=level) for level in levels]


def suggest(
    rules: Rules,
    length: int,
    steps: int,
    *,
    count: int = 1,
    seed: int | None = None,
    exclude: Iterable[tuple[str, str]] = (),
) -> list[Puzzle]:
    """Different puzzles on familiar words, which no ladder through common words beats."""
    require_length(length)
    require_count(count)
    if steps < 1:
        raise BadInput(Message(gettext_noop("A ladder has at least one step.")), "bad_steps")
    budget = sweep_budget(rules)
    excluded = [(rules.node(start), rules.node(end)) for start, end in exclude]
    for choice in word_choices(rules):
        found = catalogue(choice, length, steps, budget)
        pairs = list(islice(found.pairs(Random(seed), excluded), count))
        if len(pairs) == count:
            return [puzzle_from(found.key(start, end, budget)) for start, end in pairs]
    asked = Shape(length, steps, count)
    raise no_puzzle(asked, _nearest(choice, asked, excluded, budget))


def random_puzzle(rules: Rules, length: int, difficulty: str, *, seed: int | None = None) -> Puzzle:
    return by_difficulty(difficulty, partial(suggest, rules, length, seed=seed), seed)[0]


def by_difficulty(
    difficulty: str, of_par: Callable[[int], list[Puzzle]], seed: int | None = None
) -> list[Puzzle]:
    """What `of_par` makes for one par, drawn from those of the difficulty that it can meet."""
    require_one_of(difficulty, tuple(DIFFICULTIES), "unknown_difficulty")
    least, most = DIFFICULTIES[difficulty]
    pars = list(range(least, most + 1))
    Random(seed).shuffle(pars)
    failures = {}
    for steps in pars:
        try:
            return of_par(steps)
        except NoPuzzle as failure:
            failures[steps] = failure
    raise failures[least]


def lengths_near(length: int) -> list[int]:
    """Every word length, the nearest to this one first."""
    return sorted(range(MIN_LETTERS, MAX_LETTERS + 1), key=lambda other: abs(other - length))


def no_puzzle(asked: Shape, nearest: Shape | None) -> NoPuzzle:
    """The refusal of a request, which offers the nearest one that can be met."""
    if nearest is None:
        return NoPuzzle(Message(gettext_noop("These words make no such ladder.")))
    if (nearest.length, nearest.steps) == (asked.length, asked.steps):
        template = gettext_noop("There are not that many such ladders. The most is %(count)d.")
    else:
        template = gettext_noop(
            "These words make no such ladder. "
            "The nearest has word length %(length)d and par %(steps)d."
        )
    return NoPuzzle(Message(template, vars(nearest)), nearest)


def _nearest(rules: Rules, asked: Shape, excluded: list[Pair], budget: Budget) -> Shape | None:
    """The nearest request that can be met.

    It has fewer puzzles; else fewer steps; else, if that leaves hardly a ladder, another length.
    """

    def best_of(length: int) -> Shape | None:
        for steps in range(catalogue(rules, length, asked.steps, budget).longest, 0, -1):
            pairs = catalogue(rules, length, steps, budget).pairs(Random(0), excluded)
            if count := sum(1 for _ in islice(pairs, asked.count)):
                return Shape(length, steps, count)
        return None

    best: Shape | None = None
    for length in lengths_near(asked.length):
        try:
            shape = best_of(length)
        except GaveUp:
            break
        if shape and (best is None or shape.steps > best.steps):
            best = shape
            if best.steps >= min(asked.steps, _FEWEST_STEPS_OFFERED):
                break
    return best
