"""Answers that a pupil could copy from elsewhere on the page, and sets of ladders without any."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from ladders.errors import BadInput, GaveUp, NoPuzzle
from ladders.generate.puzzles import Puzzle
from ladders.words import fold, normalize, untie

_SPARE_PUZZLES = 40


class PuzzleLike(Protocol):
    """A puzzle of the engine or of the app: anything with a key and clues."""

    @property
    def key(self) -> Sequence[str]: ...

    @property
    def clues(self) -> Sequence[str]: ...


AnyPuzzle = TypeVar("AnyPuzzle", bound=PuzzleLike)


@dataclass(frozen=True)
class Exposure:
    """The words that a ladder shows, and those that it asks for. Both are in lower case."""

    shown: frozenset[str]
    asked: frozenset[str]

    @classmethod
    def of(
        cls, shown: Iterable[str], asked: Iterable[str], *, accents_count: bool = False
    ) -> "Exposure":
        """The exposure of these words. `shown` may hold whole sentences."""
        return cls(_words_in(shown, accents_count), _words_in(asked, accents_count))

    @classmethod
    def of_puzzle(cls, puzzle: PuzzleLike) -> "Exposure":
        """A puzzle's exposure. Its end counts as shown and asked for: it may be either."""
        return cls.of([puzzle.key[0], puzzle.key[-1], *puzzle.clues], puzzle.key[1:])

    def clashes_with(self, other: "Exposure") -> bool:
        return bool(self.shown & other.asked or self.asked & other.shown)


def _words_in(texts: Iterable[str], accents_count: bool) -> frozenset[str]:
    text = normalize(" ".join(texts))
    return frozenset(re.findall(r"[^\W\d_]+", untie(text) if accents_count else fold(text)))


def pick_without_giveaways(pool: list[Puzzle], count: int) -> list[Puzzle]:
    """Remove and return `count` puzzles: the first of those that give away fewest of the others."""
    taken: list[Puzzle] = []
    beside: list[Exposure] = []
    while pool and len(taken) < count:
        taken.append(pick_least_clashing(pool, beside))
        beside.append(Exposure.of_puzzle(taken[-1]))
    return taken


def pick_least_clashing(pool: list[AnyPuzzle], beside: Sequence[Exposure]) -> AnyPuzzle:
    """Remove and return the first puzzle that clashes with fewest of `beside`."""
    clashes = []
    for puzzle in pool:
        clashes.append(sum(map(Exposure.of_puzzle(puzzle).clashes_with, beside)))
        if not clashes[-1]:
            break
    return pool.pop(clashes.index(min(clashes)))


def draw_without_giveaways(draw: Callable[[int], list[Puzzle]], count: int) -> list[Puzzle]:
    """What `draw(count)` gives, unless others would give fewer answers away."""
    drawn = draw(count)
    exposures = [Exposure.of_puzzle(puzzle) for puzzle in drawn]
    if any(one.clashes_with(other) for at, one in enumerate(exposures) for other in exposures[:at]):
        return pick_without_giveaways(draw_with_spares(draw, drawn), count)
    return drawn


def draw_with_spares(draw: Callable[[int], list[Puzzle]], drawn: list[Puzzle]) -> list[Puzzle]:
    """A larger draw to choose from, as far as the words allow."""
    wanted = len(drawn) + _SPARE_PUZZLES
    try:
        return draw(wanted)
    except NoPuzzle as failure:
        most = failure.nearest.count if failure.nearest else 0
        return draw(most) if len(drawn) < most < wanted else drawn
    except (BadInput, GaveUp):  # more than one draw may hold, or out of time
        return drawn
