"""Words as graphemes. Each grapheme becomes one character, so the letter graph serves them too."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from string import ascii_lowercase

from ladders.errors import BadInput, Message, gettext_noop
from ladders.grades import BLANK, EMPTY_TABLE, WordTable, grading
from ladders.phonics import english
from ladders.words import normalize

_PRIVATE_USE = 0xE000
_CHARACTERS = {
    grapheme: grapheme if len(grapheme) == 1 else chr(_PRIVATE_USE + number)
    for number, grapheme in enumerate(english.BOXES)
}


def known_graphemes(graphemes: Iterable[str]) -> tuple[str, ...]:
    """The graphemes, each once, in teaching order. A split digraph may be a-e, a_e or a–e.

    "all" stands for every one.
    """
    given = {normalize(text).replace("_", "-").replace("–", "-") for text in graphemes}
    if unknown := given - english.TAUGHT_SOUNDS.keys() - {english.EVERYTHING}:
        template = gettext_noop("“%(word)s” is not a grapheme that Laddergram knows.")
        culprit = min(unknown)[:40]
        raise BadInput(Message(template, {"word": culprit}), "unknown_grapheme", culprit)
    if english.EVERYTHING in given:
        return english.GRAPHEMES
    return tuple(filter(given.__contains__, english.GRAPHEMES))


class GraphemeIndex:
    """The words of a lexicon that some graphemes can decode, as nodes.

    `grade_of` gives a word's grade, or None if the lexicon lacks it.
    """

    def __init__(
        self, graphemes: Iterable[str], lexicon_name: str, grade_of: Callable[[str], int | None]
    ) -> None:
        self._graphemes = tuple(graphemes)
        self.decodable: dict[str, tuple[str, ...]] = {}
        self._tables: dict[int, WordTable] = defaultdict(WordTable)
        for word, boxes in sorted(english.decodable(self._graphemes, lexicon_name).items()):
            if (grade := grade_of(word)) is not None:
                self.decodable[word] = boxes
                node = self.node(word)
                self._tables[len(node)].grades[node] = grade
                self._tables[len(node)].spellings[node] = word

    def word_table(self, length: int) -> WordTable:
        return self._tables.get(length, EMPTY_TABLE)

    def boxes(self, word: str) -> list[str]:
        return list(self.decodable.get(word) or english.boxes(word, self._graphemes))

    def node(self, word: str) -> str:
        return "".join(_CHARACTERS.get(box, box) for box in self.boxes(word))

    @cached_property
    def homophones(self) -> dict[str, set[str]]:
        """For a node that sounds just like others (see, sea), those others."""
        alike = defaultdict(set)
        for word in self.decodable:
            alike[english.sounds(word)].add(self.node(word))
        return {node: same - {node} for same in alike.values() if len(same) > 1 for node in same}

    def invites_blocked(self, pattern: list[str]) -> bool:
        """Whether a letter or a taught grapheme would fill the blank to spell a blocked word."""
        return english.spell([box or BLANK for box in pattern]) in self._inviting

    @cached_property
    def _inviting(self) -> frozenset[str]:
        return _inviting_patterns({*ascii_lowercase, *map(english.letters_of, self._graphemes)})


def _inviting_patterns(graphemes: set[str]) -> frozenset[str]:
    """Every blocked word with one grapheme left blank. A split digraph takes its e with it."""
    patterns = set()
    for word in grading("en").blocked_folded:
        for at in range(len(word)):
            for stop in range(at + 1, at + 5):
                if word[at:stop] in graphemes:
                    patterns.add(word[:at] + BLANK + word[stop:])
                if f"{word[at]}-e" in graphemes and stop > at + 1 and word[stop : stop + 1] == "e":
                    patterns.add(word[:at] + BLANK + word[at + 1 : stop] + word[stop + 1 :])
    return frozenset(patterns)
