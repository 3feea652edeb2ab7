"""Every fair puzzle of one length, found in a single sweep.

A pair is fair when familiar words join it, by steps that are safe to half fill, in as few steps
as any common words do. The sweep searches from all start words at once: each node carries a
number with one bit for each start that has just reached it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet
from dataclasses import replace
from random import Random

from ladders.grading import SENSITIVE
from ladders.graph import Budget, Links, graph_for
from ladders.helping import has_risky_place, is_risky
from ladders.moves import compare
from ladders.routing import grade_at, most_familiar
from ladders.rules import Rules
from ladders.search import shortest_routes

MAX_STARTS = 4096  # more than any built-in level has; a huge own list is sampled
_USUAL_STEPS = 9

Pair = tuple[str, str]


class SafeSteps(Links):
    """The steps that a generated key may take."""

    def __init__(self, rules: Rules, opposite: "SafeSteps | None" = None) -> None:
        self._rules, self._reversed = rules, opposite is not None
        self._graph = graph_for(rules).backward() if self._reversed else graph_for(rules)
        # A blank may invite a blocked word when a letter is added, but not when it is dropped.
        self.one_way = "add" in rules.moves or "drop" in rules.moves
        if opposite is None:
            opposite = SafeSteps(rules, self) if self.one_way else self
        self._opposite = opposite

    def backward(self) -> Links:
        return self._opposite

    def find(self, node: str) -> tuple[str, ...]:
        rules, others = self._rules, self._graph[node]
        if not rules.lexicon.built_in:  # where sensitive words count as common
            others = tuple(other for other in others if grade_at(rules, other) < SENSITIVE)
        calm = not rules.graphemes and not has_risky_place(rules, node)
        if calm and not self.one_way:
            return others
        return tuple(
            other
            for other in others
            if (calm and len(other) == len(node))
            or not self._is_unfit(*((other, node) if self._reversed else (node, other)))
        )

    def _is_unfit(self, before: str, after: str) -> bool:
        rules = self._rules
        if rules.graphemes and compare(before, after, ()).move:
            from ladders.phonics import changes_one_sound

            if not changes_one_sound(rules.word_at(before), rules.word_at(after)):
                return True
        return is_risky(rules, before, after)


class Catalogue:
    def __init__(self, rules: Rules, length: int, depth: int, budget: Budget) -> None:
        self._rules = rules
        self._closed = rules.avoided_nodes()
        self._safe = SafeSteps(rules)
        stock = graph_for(rules).stock(length)
        starts = sorted(stock.nodes.keys() - stock.sensitive - self._closed)
        self._starts = Random(0).sample(starts, MAX_STARTS) if len(starts) > MAX_STARTS else starts
        self._bits = {node: 1 << number for number, node in enumerate(self._starts)}
        self._ends = list(self._sweep(length, depth, budget))

    @property
    def longest(self) -> int:
        return len(self._ends)

    def _sweep(self, length: int, depth: int, budget: Budget) -> Iterator[dict[str, int]]:
        """For one step, two steps and so on: each end, with the starts that are fair for it."""
        rivals = graph_for(replace(self._rules, level="common"))
        rivals.stock(length)
        seen = defaultdict(int, self._bits)
        anyhow = fairly = self._bits

        def in_reach(layer: dict[str, int], steps_left: int) -> dict[str, int]:
            """The words that can still get back to the end's length.

            Where words can only grow or only shrink, the end is free to differ.
            """
            if rivals.one_way or not self._rules.moves:
                return layer
            return {n: bits for n, bits in layer.items() if abs(len(n) - length) <= steps_left}

        for steps in range(1, depth + 1):
            fairly = in_reach(self._step(self._safe, fairly, seen, budget), depth - steps)
            if not fairly:
                return
            yield in_reach(fairly, 0)
            if steps < depth:
                anyhow = in_reach(self._step(rivals, anyhow, seen, budget), depth - 1 - steps)
                for node, starts in anyhow.items():
                    seen[node] |= starts

    def _step(
        self, links: Links, layer: dict[str, int], seen: dict[str, int], budget: Budget
    ) -> dict[str, int]:
        reached: dict[str, int] = defaultdict(int)
        for node, starts in layer.items():
            budget.check()
            for other in links[node]:
                reached[other] |= starts
        for node in self._closed:
            reached.pop(node, None)
        return {node: new for node, starts in reached.items() if (new := starts & ~seen[node])}

    def pairs(self, steps: int, random: Random, exclude: Iterable[Pair] = ()) -> Iterator[Pair]:
        """Every fair pair, one way round only, with words used again as late as possible."""
        left = dict(self._ends[steps - 1]) if steps <= self.longest else {}

        def strike(one: str, other: str) -> None:
            for start, end in ((one, other), (other, one)):
                if end in left:
                    left[end] &= ~self._bits.get(start, 0)

        for pair in exclude:
            strike(*pair)
        ends = sorted(left)
        while ends := [end for end in ends if left[end]]:
            random.shuffle(ends)
            used = 0
            for end in ends:
                if left[end] and not used & self._bits.get(end, 0):
                    start = self._starts[_random_bit(left[end] & ~used or left[end], random)]
                    used |= self._bits[start] | self._bits.get(end, 0)
                    strike(start, end)
                    yield start, end

    def key(self, start: str, end: str, budget: Budget) -> list[str]:
        nodes = [start, end]
        if not compare(start, end, self._rules.moves).move:
            routes = shortest_routes(self._safe, start, end, self._closed, budget)
            assert routes, "the sweep came this way"
            nodes = most_familiar(self._rules, routes, start, end)
        return [self._rules.word_at(node) for node in nodes]


def _random_bit(bits: int, random: Random) -> int:
    for _ in range(random.randrange(bits.bit_count())):
        bits &= bits - 1
    return (bits & -bits).bit_length() - 1


def catalogue(rules: Rules, length: int, steps: int, budget: Budget) -> Catalogue:
    """The catalogue that reaches at least as far as `steps`, on words of `rules.level`."""
    depth = steps if rules.moves else max(steps, _USUAL_STEPS)  # extra moves cost far more
    avoided: AbstractSet[str] = rules.avoided_nodes()
    if "add" not in rules.moves and "drop" not in rules.moves:
        avoided = frozenset(node for node in avoided if len(node) == length)
    plain = replace(rules, allowed=(), allow_blocked=False)
    key = (rules.level, rules.fold_diacritics, rules.moves, rules.graphemes, avoided, length, depth)
    return rules.lexicon.catalogues.get(key, lambda: Catalogue(plain, length, depth, budget))
