"""The words of one length and level, and how to find those one move from a given word."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ladders.grades import BLOCKED, LEVEL_BITS, LEVELS, SENSITIVE
from ladders.rules import Rules
from ladders.search.bitsets import WordGroup, group_cache
from ladders.search.budget import Budget

MAX_GROUP = 12_000  # memory grows with the square of this
MAX_GROUP_LINKS = 150_000
_SMALL_GROUP = 100
MAX_GROUPED_LETTERS = 200_000
_LETTERS_PER_SEARCH = 50_000  # a long list does not keep its first search waiting for its groups
MAX_INDEXED_LETTERS = 400_000  # an index is built without a look at the clock
_TRIES_PER_INDEXED_WORD = 12  # trying every letter for a word costs about as much as indexing 12


def shortenings(node: str) -> list[str]:
    """The node with each of its boxes left out in turn."""
    return [node[:place] + node[place + 1 :] for place in range(len(node))]


def _fill(head: str, letters: str, tail: str) -> list[str]:
    """`head + letter + tail` for each letter, in two calls rather than a loop."""
    return f"{head}{f'{tail} {head}'.join(letters)}{tail}".split(" ")


def usable_grades(rules: Rules) -> set[int]:
    limit = LEVELS.index(rules.level)
    return {
        grade
        for grade in range(2 * BLOCKED)
        if grade & LEVEL_BITS <= limit and (rules.allow_blocked or not grade & BLOCKED)
    }


class WordIndex:
    """The words of one length and level, with their neighbours by each move.

    It tries every letter in every place, until that has cost as much as building a look-up table.
    So a first search starts at once, however long the list, and a wide one soon runs fast.
    Threads may build a table twice, but none sees it half built.
    """

    def __init__(self, rules: Rules, grades: Mapping[str, int], length: int) -> None:
        usable = usable_grades(rules)
        # Each node maps to itself, so that all links share one string and compare by identity.
        self.nodes = {node: node for node, grade in grades.items() if grade in usable}
        self.sensitive = frozenset(
            node for node, grade in grades.items() if grade & SENSITIVE and grade in usable
        )
        letters = "".join(self.nodes)
        self.alphabets = ["".join(set(letters[place::length])) for place in range(length)]
        self._indexable = len(letters) <= MAX_INDEXED_LETTERS
        self._searches_before_grouping = len(letters) // _LETTERS_PER_SEARCH
        # Groups are made by boxes, which would mislead where steps go by sound.
        self.groupable = len(letters) <= MAX_GROUPED_LETTERS and not rules.graphemes
        self.groups: dict[str, WordGroup] = {}  # filled and emptied by `group_cache`
        self._tries = 0
        self._families: dict[str, list[list[str]]] | None = None
        self._grown_from: dict[str, list[str]] | None = None
        self._anagrams: dict[str, list[str]] | None = None

    def _index_pays(self) -> bool:
        self._tries += 1
        return self._indexable and self._tries * _TRIES_PER_INDEXED_WORD > len(self.nodes)

    def changes(self, node: str) -> set[str]:
        """The nodes that differ from `node` in at most one place."""
        if self._families is None and self._index_pays():
            self._families = self._index_families()
        families = self._families
        if families is not None and node in self.nodes:
            return set().union(*families.get(node, ()))
        tries: list[str] = []
        for place, letters in enumerate(self.alphabets):
            tries += _fill(node[:place], letters, node[place + 1 :])
        return set(filter(None, map(self.nodes.get, tries)))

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

    def additions(self, node: str, shorter: "WordIndex") -> Iterable[str]:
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

    def group_of(self, node: str, budget: Budget) -> WordGroup | None:
        """The group around one of these words, or None where making it would not pay."""
        group = self.groups.get(node)
        if group or not self.groupable:
            return group
        if self._searches_before_grouping > 0:
            self._searches_before_grouping -= 1
            return None
        with group_cache.lock:
            if node in self.groups:
                return self.groups[node]
            links = self._explore(node, budget)
            if links is None:
                self.groupable = False
                return None
            group = WordGroup(links)
            if len(links) > _SMALL_GROUP:  # the group answers in the table's place
                self._families, self._tries = None, 0
            group_cache.add(group, self.groups)
            return group

    def _explore(self, node: str, budget: Budget) -> dict[str, set[str]] | None:
        """The links of the node's group, or None if it is too large.

        Breadth first, so that neighbours get near numbers and the integers stay short.
        """
        links: dict[str, set[str]] = {}
        layer, size = {self.nodes[node]}, 0
        while layer:
            if len(links) > _SMALL_GROUP and self._families is None:
                self._families = self._index_families()
            for node in layer:
                budget.check()
                others = links[node] = self.changes(node)
                others.discard(node)
                size += len(others)
                if len(links) > MAX_GROUP or size > MAX_GROUP_LINKS:
                    return None
            layer = set().union(*map(links.__getitem__, layer)).difference(links)
        return links


def index_for(rules: Rules, length: int) -> WordIndex:
    settings = (rules.level, rules.fold_diacritics, rules.allow_blocked, rules.graphemes, length)
    return rules.lexicon.indexes.get(
        settings, lambda: WordIndex(rules, rules.word_table(length).grades, length)
    )
