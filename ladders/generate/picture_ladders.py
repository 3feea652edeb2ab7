"""Picture ladders: every word has a picture, which stands for its clue.

Few words can be drawn, so a step may also add or drop a letter, or change a run of them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from ladders.errors import Shape
from ladders.generate.puzzles import Puzzle, puzzle_from
from ladders.generate.walker import ChainLink, Standard, Walker, familiar_or_own
from ladders.lexicon import Lexicon
from ladders.marking import check_word
from ladders.pictures import pictures_of
from ladders.rules import Rules
from ladders.runs import RUN
from ladders.suitability import may_offer

PICTURE_MOVES = ("add", "drop", RUN)


def picture_rules(rules: Rules) -> Rules:
    """The rules that picture ladders keep."""
    return replace(rules, moves=PICTURE_MOVES, graphemes=())


def pictures_for(lexicon: Lexicon) -> Mapping[str, str]:
    """The name of each word's picture. A teacher's own list has those of its language."""
    return pictures_of(lexicon.name if lexicon.built_in else lexicon.language)


class PictureWalker(Walker):
    """Draws chains of words that have a picture. They are few enough to need no word graph."""

    standards = (Standard(repeats_steps=False), Standard())
    reuse_cost = 1.5

    def narrowed(self, rules: Rules) -> Rules:
        return picture_rules(familiar_or_own(rules))

    @cached_property
    def _words(self) -> dict[str, str]:
        """By node. Where accents are ignored, the dictionary might give Bar for Bär."""
        return {self.rules.node(word): word for word in pictures_for(self.rules.lexicon)}

    def word_at(self, node: str) -> str:
        return self._words.get(node) or super().word_at(node)

    def admits(self, word: str) -> bool:
        return may_offer(self.rules, word) and not check_word(self.rules, [""], word).faults

    def near(self, node: str) -> Iterable[str]:
        # Every step keeps one end of the word, and that is far quicker to see.
        alike = (other for other in self._words if other[0] == node[0] or other[-1] == node[-1])
        return [other for other in alike if self.step_between(node, other).move]

    def starts(self, length: int) -> list[ChainLink]:
        return self._usable(node for node in self._words if len(node) == length)

    def words_before(self, there: ChainLink) -> list[ChainLink]:
        return [here for here in self._words_near(there.node) if self.link(here, there)]

    def dullness(self, path: list[ChainLink], link: ChainLink) -> float:
        """A run is a last resort, and the longer the worse."""
        made = self.step_between(path[-1].node, link.node)
        return super().dullness(path, link) + (made.move == RUN) * (2 + len(made.changed))


def picture_ladders(
    rules: Rules,
    length: int,
    steps: int,
    *,
    count: int = 1,
    seed: int | None = None,
    exclude: Iterable[tuple[str, str]] = (),
) -> list[Puzzle]:
    """Ladders from a word of `length` letters, all of whose words have a picture."""
    keys = PictureWalker(rules, exclude).draw_keys(Shape(length, steps, count), seed)
    return list(map(puzzle_from, keys))
