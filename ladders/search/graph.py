"""The word graph. A word's neighbours are worked out when a search first reaches it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from ladders.errors import BadInput, Message, gettext_noop
from ladders.rules import Rules
from ladders.runs import RUN
from ladders.search.budget import gave_up
from ladders.search.paths import Links
from ladders.search.word_index import WordIndex, index_for, shortenings

MAX_REARRANGED = 150_000  # words of one length; sorting more into anagrams takes too long
_OPPOSITE = {"add": "drop", "drop": "add", "rearrange": "rearrange"}


class Graph(Links):
    """The legal steps between the words of a level, of every length."""

    def __init__(self, rules: Rules) -> None:
        if RUN in rules.moves:  # nearly every word is a few runs from every other
            template = gettext_noop("Runs of letters are for spelling ladders only.")
            raise BadInput(Message(template), "runs_are_not_searched")
        self.rules = replace(rules, avoid=(), allowed=())
        self.one_way = ("add" in rules.moves) != ("drop" in rules.moves)
        self._indexes: dict[int, WordIndex] = {}

    def index(self, length: int) -> WordIndex:
        if length not in self._indexes:
            made = self._indexes[length] = index_for(self.rules, length)
            self.stride = min(self.stride, 1 + 50_000 // (1 + sum(map(len, made.alphabets))))
        return self._indexes[length]

    def backward(self) -> Links:
        if not self.one_way:
            return self
        return graph_for(replace(self.rules, moves=[_OPPOSITE[move] for move in self.rules.moves]))

    def find(self, node: str) -> tuple[str, ...]:
        moves, same = self.rules.moves, self.index(len(node))
        found = same.changes(node)
        if "add" in moves:
            found.update(self.index(len(node) + 1).additions(node, same))
        if "drop" in moves:
            found.update(self.drops(node))
        if "rearrange" in moves:
            if len(same.nodes) > MAX_REARRANGED:
                raise gave_up()
            found.update(same.anagrams(node))
        found.discard(node)
        return tuple(found)

    def drops(self, node: str) -> Iterable[str]:
        return filter(None, map(self.index(len(node) - 1).nodes.get, shortenings(node)))


def graph_for(rules: Rules) -> Graph:
    settings = (
        rules.level,
        rules.fold_diacritics,
        rules.allow_blocked,
        rules.moves,
        rules.graphemes,
    )
    graph: Graph | None = rules.lexicon.graphs.peek(settings)
    return rules.lexicon.graphs.get(settings, partial(Graph, rules)) if graph is None else graph
