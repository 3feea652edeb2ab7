"""Long word lists, stored as sorted texts, so that one word is found without loading the rest."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from sys import getsizeof

from ladders.caches import Memo
from ladders.grades import WordTable
from ladders.lexicon import Lexicon
from ladders.words import MAX_LETTERS, alphabetical, fold

LOADED_AT_ONCE = 50_000  # characters of one length, which take a few milliseconds
LOOKUPS_REMEMBERED = 1000
# Roughly, in bytes.
_MEMORY_OF_LEXICON = 1_000_000
_MEMORY_OF_LOADED_WORD = 150  # with what a search makes of it


def sorted_texts(words: Iterable[str]) -> dict[int, str]:
    """For each folded length its words, which are normalized already: a line each, in order."""
    lines = defaultdict(list)
    for identity, word in sorted(map(alphabetical, words)):
        lines[len(identity)].append(f"{word}\n")
    return {length: "".join(each) for length, each in lines.items()}


def _words_folding_to(identity: str, text: str) -> list[str]:
    """The words of a sorted text that fold to `identity`, by bisection."""

    def folded_at(place: int) -> str:
        return fold(text[text.rfind("\n", 0, place) + 1 : text.index("\n", place)])

    places = range(len(text))
    first = bisect_left(places, identity, key=folded_at)
    if first == len(text) or folded_at(first) != identity:
        return []
    return text[first : bisect_right(places, identity, first, key=folded_at)].split()


class StoredLexicon(Lexicon):
    """An own list whose texts from `sorted_texts` are stored, and `read` once each when needed.

    Marking a word bisects a text. Only a search has all the words of a length loaded.
    """

    def __init__(self, name: str, language: str, read: Callable[[int], str]) -> None:
        super().__init__(name, language, self._all_words, built_in=False)
        self.memory = _MEMORY_OF_LEXICON  # grows with what is read and loaded
        self._read = read
        self._texts = Memo(2 * MAX_LETTERS + 1)
        self._narrow_tables = Memo(LOOKUPS_REMEMBERED)

    def word_table_with(self, identity: str, folded: bool) -> WordTable:
        whole: WordTable | None = self._tables.peek((len(identity), folded))
        return whole or self._narrow_tables.get(
            (identity, folded), lambda: self._narrow_table(identity, folded)
        )

    def with_ligatures(self, word: str) -> str:
        return self._spellings_of(word).with_ligatures(word)

    def _narrow_table(self, identity: str, folded: bool) -> WordTable:
        is_short = folded and len(self._text(len(identity))) <= LOADED_AT_ONCE
        lexicon = self if is_short else self._spellings_of(identity)
        return lexicon.word_table(len(identity), folded)

    def _spellings_of(self, word: str) -> Lexicon:
        """The words that fold as this one does. No other word has a bearing on them."""
        identity = fold(word)
        found = {len(identity): _words_folding_to(identity, self._text(len(identity)))}
        return Lexicon(
            self.name, self.language, lambda length: (found.get(length, []), []), built_in=False
        )

    def _all_words(self, length: int) -> tuple[list[str], list[str]]:
        return self._text(length).split(), []

    def _grade(self, common: list[str], rarer: list[str]) -> dict[str, int]:
        self.memory += _MEMORY_OF_LOADED_WORD * len(common)
        return super()._grade(common, rarer)

    def _text(self, length: int) -> str:
        def read() -> str:
            text = self._read(length)
            self.memory += getsizeof(text)
            return text

        return self._texts.get(length, read) if length <= 2 * MAX_LETTERS else ""
