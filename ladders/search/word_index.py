"""The words of one length and level, and how to find those one move from a given word."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ladders.grades import BLOCKED, LEVEL_BITS, LEVELS, SENSITIVE
from ladders.rules import Rules

if TYPE_CHECKING:
    from ladders.search.bitsets import Group

MAX_GROUPED_LETTERS = 200_000
_LETTERS_PER_SEARCH = 50_000  # a long list does not keep its first search waiting for its groups
MAX_INDEXED_LETTERS = 400_000  # an index is built without a look at the clock
_TRIES_PER_INDEXED_WORD = 12  # trying every letter for a word costs about as much as indexing 12


def shortenings(node: str) -> list[str]:
    return [node[:place] + node[place + 1 :] for place in range(len(node))]


def _fill(head: str, letters: str, tail: str) -> list[str]:
    """`head + letter + tail` for each letter, in two calls rather than a loop."""
    return f"{head}{f'{tail} {head}'.join(letters)}{tail}".split(" ")


class Stock:
    """Answers by trying every letter in every place, until that has cost as much as an index.

    So a first search starts at once, however long the list, and a wide one soon runs fast.
    Threads may build an index twice, but none sees it half built.
    """

    def __init__(self, rules: Rules, length: int) -> None:
        grades = rules.shelf(length).grades
        limit = LEVELS.index(rules.level)
        usable = {
            grade
            for grade in range(2 * BLOCKED)
            if grade & LEVEL_BITS <= limit and (rules.allow_blocked or not grade & BLOCKED)
        }
        # Each node maps to itself, so that all links share one string and compare by identity.
        self.nodes = {node: node for node, grade in grades.items() if grade in usable}
        self.sensitive = frozenset(
            node for node, grade in grades.items() if grade & SENSITIVE and grade in usable
        )
        letters = "".join(self.nodes)
        self.alphabets = ["".join(set(letters[place::length])) for place in range(length)]
        self._indexable = len(letters) <= MAX_INDEXED_LETTERS
        self.searches_before_grouping = len(letters) // _LETTERS_PER_SEARCH
        self.groupable = len(letters) <= MAX_GROUPED_LETTERS
        self.groups: dict[str, Group] = {}  # filled and emptied by `ladders.search.bitsets`
        self._homophones = rules.sounds().homophones if rules.graphemes else {}
        self._tries = 0
        self._families: dict[str, list[list[str]]] | None = None
        self._grown_from: dict[str, list[str]] | None = None
        self._anagrams: dict[str, list[str]] | None = None

    def _index_pays(self) -> bool:
        self._tries += 1
        return self._indexable and self._tries * _TRIES_PER_INDEXED_WORD > len(self.nodes)

    def changes(self, node: str) -> set[str]:
        """The nodes that differ from `node` in at most one place, and not just in spelling."""
        found = self._respellings(node)
        if node in self._homophones:
            found -= self._homophones[node]
        return found

    def _respellings(self, node: str) -> set[str]:
        if self._families is None and self._index_pays():
            self.index()
        families = self._families
        if families is not None and node in self.nodes:
            return set().union(*families.get(node, ()))
        tries: list[str] = []
        for place, letters in enumerate(self.alphabets):
            tries += _fill(node[:place], letters, node[place + 1 :])
        return set(filter(None, map(self.nodes.get, tries)))

    def index(self) -> None:
        """Build the index now, for a caller that will ask about most of the words."""
        if self._families is None:
            self._families = self._index_families()

    def drop_index(self) -> None:
        self._families, self._tries = None, 0

    def _index_families(self) -> dict[str, list[list[str]]]:
        """For each node its families: the nodes that differ from it in one given place."""
        index = defaultdict(list)
        for place in range(len(self.alphabets)):
            families = defaultdict(list)
            for node in self.nodes:
                families[node[:place] + node[place + 1 :]].append(node)
            for family in families.values():
                if len(family) > 1:
                    for node in family:
                        index[node].append(family)
        return index

    def additions(self, node: str, shorter: "Stock") -> Iterable[str]:
        """The nodes made by adding a letter to `node`, which is as long as those of `shorter`."""
        if self._grown_from is None and self._index_pays():
            grown_from = defaultdict(list)
            for longer in self.nodes:
                for root in shorter.nodes.keys() & shortenings(longer):
                    grown_from[root].append(longer)
            self._grown_from = grown_from
        if self._grown_from is not None and node in shorter.nodes:
            return self._grown_from.get(node, ())
        tries: list[str] = []
        for place, letters in enumerate(self.alphabets):
            tries += _fill(node[:place], letters, node[place:])
        return filter(None, map(self.nodes.get, tries))

    def anagrams(self, node: str) -> Iterable[str]:
        if self._anagrams is None:
            groups = defaultdict(list)
            for other in self.nodes:
                groups["".join(sorted(other))].append(other)
            self._anagrams = groups
        return self._anagrams.get("".join(sorted(node)), ())


def stock(rules: Rules, length: int) -> Stock:
    key = (rules.level, rules.fold_diacritics, rules.allow_blocked, rules.graphemes, length)
    return rules.lexicon.stocks.get(key, lambda: Stock(rules, length))
