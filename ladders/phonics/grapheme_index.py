"""Words as graphemes. Each grapheme becomes one character, so the letter searches serve them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property

from ladders.errors import BadInput, Message, gettext_noop
from ladders.grades import BLANK, EMPTY_TABLE, WordTable, grading
from ladders.phonics.boxes import letters_of, spell
from ladders.phonics.readings import Reading, Sounds
from ladders.phonics.system import EVERYTHING, Phonics
from ladders.words import fold, normalize

_PRIVATE_USE = 0xE000


def known_graphemes(graphemes: Iterable[str], phonics: Phonics) -> tuple[str, ...]:
    """The graphemes, each once, in teaching order. A split digraph may be a-e, a_e or a–e.

    "all" stands for every one.
    """
    given = {normalize(text).replace("_", "-").replace("–", "-") for text in graphemes}
    if unknown := given - phonics.taught_sounds.keys() - {EVERYTHING}:
        template = gettext_noop("“%(word)s” is not a grapheme that Laddergram knows.")
        culprit = min(unknown)[:40]
        raise BadInput(Message(template, {"word": culprit}), "unknown_grapheme", culprit)
    if EVERYTHING in given:
        return phonics.graphemes
    return tuple(filter(given.__contains__, phonics.graphemes))


def names_everything(graphemes: Iterable[str]) -> bool:
    return EVERYTHING in map(normalize, graphemes)


class GraphemeIndex:
    """The words of a lexicon that some graphemes can decode, as nodes.

    `grade_of` gives a word's grade, or None if the lexicon lacks it. A question about one word
    looks at that word alone; only a search makes the tables.
    """

    def __init__(
        self,
        phonics: Phonics,
        graphemes: Iterable[str],
        lexicon_name: str,
        grade_of: Callable[[str], int | None],
    ) -> None:
        self.phonics, self._graphemes = phonics, tuple(graphemes)
        self._characters = {
            box: box if len(box) == 1 else chr(_PRIVATE_USE + number)
            for number, box in enumerate(phonics.all_boxes)
        }
        self._boxes = {character: box for box, character in self._characters.items()}
        self._taught = frozenset(self._graphemes)
        self._lexicon_name, self._grade_of = lexicon_name, grade_of
        self._readings: dict[str, list[Reading]] = {}

    def _taught_readings(self, word: str) -> list[Reading]:
        known = self.phonics.readings(word, self._lexicon_name)
        return [reading for reading in known if self._taught.issuperset(reading.names)]

    def decodes(self, word: str) -> bool:
        return bool(self._taught_readings(word)) and self._grade_of(word) is not None

    def readings(self, word: str) -> list[Reading]:
        """The ways to say the word in its boxes; those that have been taught, if any have."""
        if word in self._readings:
            return self._readings[word]
        known = self._taught_readings(word) or self.phonics.readings(word, self._lexicon_name)[::-1]
        if found := [each for each in known if len(each.boxes) == len(known[0].boxes)]:
            self._readings[word] = found
        return found

    def boxes(self, word: str) -> list[str]:
        if known := self.readings(word):
            return list(known[0].boxes)
        return self.phonics.boxes(word, self._graphemes)

    def node(self, word: str) -> str:
        return self._node(self.boxes(word))

    def _node(self, boxes: Iterable[str]) -> str:
        return "".join([self._characters.get(box, box) for box in boxes])

    def word_of(self, node: str) -> str:
        """The word behind any node, be it decodable or not."""
        return spell([self._boxes.get(character, character) for character in node])

    def word_table(self, length: int) -> WordTable:
        return self.tables.get(length, EMPTY_TABLE)

    @cached_property
    def tables(self) -> dict[int, WordTable]:
        tables: dict[int, WordTable] = defaultdict(WordTable)
        for word, boxes in self.phonics.decodable(self._graphemes, self._lexicon_name).items():
            if (grade := self._grade_of(word)) is not None:
                table, node = tables[len(boxes)], self._node(boxes)
                table.grades[node], table.spellings[node] = grade, word
        return dict(tables)

    @cached_property
    def tiles(self) -> dict[str, set[Sounds]]:
        """Each taught grapheme, with all that a child has learned it can stand for."""
        tiles: dict[str, set[Sounds]] = defaultdict(set)
        for name in self._graphemes:
            tiles[letters_of(name)] |= self.phonics.heard_as(name, self._lexicon_name)
        return dict(tiles)

    def invites_blocked(self, pattern: list[str]) -> bool:
        """Whether letters or taught graphemes would fill the blanks to spell a blocked word."""
        shown = fold(spell([box or BLANK for box in pattern]))
        if shown.count(BLANK) < 2:
            return shown in self._inviting
        filled = re.compile(".{1,2}".join(map(re.escape, shown.split(BLANK))) + "e?")
        return any(map(filled.fullmatch, self._blocked))

    @cached_property
    def _inviting(self) -> frozenset[str]:
        fillers = {*self.phonics.language.alphabet, *map(letters_of, self._graphemes)}
        blanked = _blanked(self.phonics.language.code)
        return frozenset(each for filler in fillers for each in blanked.get(fold(filler), ()))

    @property
    def _blocked(self) -> Iterable[str]:
        return grading(self.phonics.language.code).blocked_folded


@cache
def _blanked(language: str) -> dict[str, set[str]]:
    """By grapheme, each blocked word with it left blank. A split digraph takes its e with it."""
    patterns = defaultdict(set)
    for word in grading(language).blocked_folded:
        for at in range(len(word)):
            for stop in range(at + 1, at + 5):
                patterns[word[at:stop]].add(word[:at] + BLANK + word[stop:])
                if stop > at + 1 and word[stop : stop + 1] == "e":
                    rest = word[at + 1 : stop] + word[stop + 1 :]
                    patterns[f"{word[at]}-e"].add(word[:at] + BLANK + rest)
    return dict(patterns)
