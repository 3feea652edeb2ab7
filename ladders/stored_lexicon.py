"""Long word lists, filed so that one word can be looked up without shelving all the others."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from sys import getsizeof

from ladders.caches import Memo
from ladders.lexicon import Lexicon, Shelf
from ladders.words import MAX_LETTERS, alphabetical, fold

SHELVED_AT_ONCE = 50_000  # characters of one length, which take a few milliseconds
KEYS_REMEMBERED = 1000
# Roughly, in bytes.
_MEMORY_OF_LEXICON = 1_000_000
_MEMORY_OF_SHELVED_WORD = 150  # with what a search makes of it


def sorted_texts(words: Iterable[str]) -> dict[int, str]:
    """For each folded length its words, which are normalized already: a line each, in order."""
    lines = defaultdict(list)
    for key, word in sorted(map(alphabetical, words)):
        lines[len(key)].append(f"{word}\n")
    return {length: "".join(each) for length, each in lines.items()}


def _words_under(key: str, text: str) -> list[str]:
    """The words of a filed text that fold to the key, by bisection."""

    def key_at(place: int) -> str:
        return fold(text[text.rfind("\n", 0, place) + 1 : text.index("\n", place)])

    places = range(len(text))
    first = bisect_left(places, key, key=key_at)
    if first == len(text) or key_at(first) != key:
        return []
    return text[first : bisect_right(places, key, first, key=key_at)].split()


class StoredLexicon(Lexicon):
    """An own list whose texts from `file_words` are stored, and `read` once each when needed.

    Marking a word bisects a text. Only a search has all the words of a length shelved.
    """

    def __init__(self, name: str, language: str, read: Callable[[int], str]) -> None:
        super().__init__(name, language, self._all_words, built_in=False)
        self.memory = _MEMORY_OF_LEXICON  # grows with what is read and shelved
        self._read = read
        self._texts = Memo(2 * MAX_LETTERS + 1)
        self._narrow_shelves = Memo(KEYS_REMEMBERED)

    def shelf_with(self, key: str, folded: bool) -> Shelf:
        whole: Shelf | None = self._shelves.peek((len(key), folded))
        return whole or self._narrow_shelves.get(
            (key, folded), lambda: self._narrow_shelf(key, folded)
        )

    def with_ligatures(self, word: str) -> str:
        return self._spellings_of(word).with_ligatures(word)

    def _narrow_shelf(self, key: str, folded: bool) -> Shelf:
        is_short = folded and len(self._text(len(key))) <= SHELVED_AT_ONCE
        return (self if is_short else self._spellings_of(key)).shelf(len(key), folded)

    def _spellings_of(self, word: str) -> Lexicon:
        """The words that fold as this one does. No other word has a bearing on them."""
        key = fold(word)
        found = {len(key): _words_under(key, self._text(len(key)))}
        return Lexicon(
            self.name, self.language, lambda length: (found.get(length, []), []), built_in=False
        )

    def _all_words(self, length: int) -> tuple[list[str], list[str]]:
        return self._text(length).split(), []

    def _grade(self, common: list[str], rarer: list[str]) -> dict[str, int]:
        self.memory += _MEMORY_OF_SHELVED_WORD * len(common)
        return super()._grade(common, rarer)

    def _text(self, length: int) -> str:
        def read() -> str:
            text = self._read(length)
            self.memory += getsizeof(text)
            return text

        return self._texts.get(length, read) if length <= 2 * MAX_LETTERS else ""
