"""Words as graphemes. Each grapheme becomes one character, so the letter graph serves them too."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property
from string import ascii_lowercase
from typing import TYPE_CHECKING

from ladders.errors import BadInput, Message, gettext_noop
from ladders.grades import BLANK, grading
from ladders.lexicon import EMPTY_SHELF, Shelf
from ladders.words import normalize

if TYPE_CHECKING:
    from ladders.rules import Rules

# `phonics` builds on Rules, so it is imported where it is used.

_PRIVATE_USE = 0xE000


@cache
def _characters() -> dict[str, str]:
    from ladders.phonics.english import GRAPHEMES

    return {
        grapheme: grapheme if len(grapheme) == 1 else chr(_PRIVATE_USE + number)
        for number, grapheme in enumerate(GRAPHEMES)
    }


def known_graphemes(graphemes: Iterable[str]) -> tuple[str, ...]:
    """The graphemes, each once, in teaching order. A split digraph may be a-e, a_e or a–e."""
    known = _characters()
    given = {normalize(text).replace("_", "-").replace("–", "-") for text in graphemes}
    if unknown := given - known.keys():
        template = gettext_noop("“%(word)s” is not a grapheme that Laddergram knows.")
        culprit = min(unknown)[:40]
        raise BadInput(Message(template, {"word": culprit}), "unknown_grapheme", culprit)
    return tuple(filter(given.__contains__, known))


class Sounds:
    """The words that can be decoded with some graphemes."""

    def __init__(self, rules: "Rules") -> None:
        from ladders.phonics.english import decodable

        self._graphemes = tuple(rules.graphemes)
        self.decodable = decodable(replace(rules, level="all", avoid=(), allowed=()))
        self._shelves: dict[int, Shelf] = defaultdict(Shelf)
        for word in sorted(self.decodable):
            node, grade = self.node(word), rules.grade(word)
            if grade is not None:
                self._shelves[len(node)].grades[node] = grade
                self._shelves[len(node)].spellings[node] = word

    def shelf(self, length: int) -> Shelf:
        return self._shelves.get(length, EMPTY_SHELF)

    def boxes(self, word: str) -> list[str]:
        from ladders.phonics.english import boxes

        return list(self.decodable.get(word) or boxes(word, self._graphemes))

    def node(self, word: str) -> str:
        characters = _characters()
        return "".join(characters.get(box, box) for box in self.boxes(word))

    @cached_property
    def homophones(self) -> dict[str, set[str]]:
        """For a node that sounds just like others (see, sea), those others."""
        from ladders.phonics.english import sounds

        alike = defaultdict(set)
        for word in self.decodable:
            alike[sounds(word)].add(self.node(word))
        return {node: same - {node} for same in alike.values() if len(same) > 1 for node in same}

    def invites_blocked(self, pattern: list[str]) -> bool:
        """Whether a letter or a taught grapheme would fill the blank to spell a blocked word."""
        from ladders.phonics.english import spell

        return spell([box or BLANK for box in pattern]) in self._inviting

    @cached_property
    def _inviting(self) -> frozenset[str]:
        return _inviting_patterns({*ascii_lowercase, *self._graphemes})


def _inviting_patterns(graphemes: set[str]) -> frozenset[str]:
    """Every blocked word with one grapheme left blank. A split digraph takes its e with it."""
    patterns = set()
    for word in grading("en").blocked_folded:
        for at in range(len(word)):
            for stop in range(at + 1, at + 4):
                if word[at:stop] in graphemes:
                    patterns.add(word[:at] + BLANK + word[stop:])
                if f"{word[at]}-e" in graphemes and stop > at + 1 and word[stop : stop + 1] == "e":
                    patterns.add(word[:at] + BLANK + word[at + 1 : stop] + word[stop + 1 :])
    return frozenset(patterns)


def sounds_for(rules: "Rules") -> Sounds:
    key = (rules.graphemes, rules.allow_blocked)
    return rules.lexicon.sounds.get(key, lambda: Sounds(rules))
