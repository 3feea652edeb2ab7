"""The word graph. A word's neighbours are worked out when a search first reaches it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from time import monotonic, thread_time

from ladders.errors import GaveUp, Message, gettext_noop
from ladders.rules import Rules
from ladders.search.word_index import Stock, shortenings, stock

MAX_LINKS = 600_000  # that one graph remembers; the built-in lexicons stay below it
MAX_REARRANGED = 150_000  # words of one length; sorting more into anagrams takes too long
_OPPOSITE = {"add": "drop", "drop": "add", "rearrange": "rearrange"}


class Budget:
    """The time that one question may take.

    A search that a busy server has kept waiting is not stopped before it has had a fair share
    of the processor, so an easy question never fails because of other people's.
    """

    SECONDS = 1.5
    __slots__ = ("_deadline", "_fair_until")

    def __init__(self, fair_share: float = 0.8) -> None:
        self._deadline = monotonic() + self.SECONDS
        self._fair_until = thread_time() + fair_share

    def check(self) -> None:
        if monotonic() > self._deadline and thread_time() > self._fair_until:
            raise _gave_up()


def _gave_up() -> GaveUp:
    template = gettext_noop(
        "The search was stopped because it took too long. Try other words or a smaller word list."
    )
    return GaveUp(Message(template))


def sweep_budget(rules: Rules) -> Budget:
    """For work on a whole lexicon, which in a built-in one is known to end in time."""
    return Budget(Budget.SECONDS) if rules.lexicon.built_in else Budget()


class Links(dict[str, tuple[str, ...]]):
    """Maps any node to the nodes one step on. Subclasses say which those are."""

    one_way = False
    stride = 200  # nodes to expand between looks at the clock
    _held = 0

    def find(self, node: str) -> tuple[str, ...]:
        raise NotImplementedError

    def backward(self) -> "Links":
        return self

    def __missing__(self, node: str) -> tuple[str, ...]:
        found = self.find(node)
        self._held += len(found) + 1
        if self._held > MAX_LINKS:  # harmless to a search under way, which finds them again
            self.clear()
            self._held = 0
        self[node] = found
        return found


class Graph(Links):
    """The legal steps between the words of a level, of every length."""

    def __init__(self, rules: Rules) -> None:
        self.rules = replace(rules, avoid=(), allowed=())
        self.one_way = ("add" in rules.moves) != ("drop" in rules.moves)
        self._stocks: dict[int, Stock] = {}

    def stock(self, length: int) -> Stock:
        if length not in self._stocks:
            made = self._stocks[length] = stock(self.rules, length)
            self.stride = min(self.stride, 1 + 50_000 // (1 + sum(map(len, made.alphabets))))
        return self._stocks[length]

    def backward(self) -> Links:
        if not self.one_way:
            return self
        return graph_for(replace(self.rules, moves=[_OPPOSITE[move] for move in self.rules.moves]))

    def find(self, node: str) -> tuple[str, ...]:
        moves, same = self.rules.moves, self.stock(len(node))
        found = same.changes(node)
        if "add" in moves:
            found.update(self.stock(len(node) + 1).additions(node, same))
        if "drop" in moves:
            found.update(self.drops(node))
        if "rearrange" in moves:
            if len(same.nodes) > MAX_REARRANGED:
                raise _gave_up()
            found.update(same.anagrams(node))
        found.discard(node)
        return tuple(found)

    def drops(self, node: str) -> Iterable[str]:
        return filter(None, map(self.stock(len(node) - 1).nodes.get, shortenings(node)))


def graph_for(rules: Rules) -> Graph:
    key = (rules.level, rules.fold_diacritics, rules.allow_blocked, rules.moves, rules.graphemes)
    graph: Graph | None = rules.lexicon.graphs.peek(key)
    return rules.lexicon.graphs.get(key, partial(Graph, rules)) if graph is None else graph
