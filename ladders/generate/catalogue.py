"""Every fair puzzle of one length, found in a single sweep.

A pair is fair when familiar words join it, by steps that are safe to half fill, in as few steps
as any common words do. The sweep searches from all start words at once: each node carries a
number with one bit for each start that has just reached it. A lighter sweep for each
tier then picks out the pairs that have a key of that tier.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet
from dataclasses import replace
from random import Random

from ladders.generate.tiers import ANY_KEY, Tier, tiers_for
from ladders.grades import SENSITIVE
from ladders.hints import has_risky_place, is_risky
from ladders.moves import is_step
from ladders.rules import Rules
from ladders.search.budget import Budget
from ladders.search.graph import graph_for
from ladders.search.paths import Links, shortest_routes
from ladders.search.routes import grade_at, most_familiar

MAX_STARTS = 4096  # more than any built-in level has; a huge own list is sampled
_DULL_COST = 100  # outweighs any difference in level, so a key has the fewest dull words it can

Pair = tuple[str, str]
Layer = dict[str, int]  # each node, with a bit for each start that has reached it


class SafeSteps(Links):
    """The steps that a generated key may take."""

    def __init__(self, rules: Rules, opposite: "SafeSteps | None" = None) -> None:
        self._rules, self._reversed = rules, opposite is not None
        self._graph = graph_for(rules).backward() if self._reversed else graph_for(rules)
        # A blank may invite a blocked word when a letter is added, but not when it is dropped.
        # A step by sound may leave other blanks on the way back.
        self.one_way = "add" in rules.moves or "drop" in rules.moves or bool(rules.graphemes)
        if opposite is None:
            opposite = SafeSteps(rules, self) if self.one_way else self
        self._opposite = opposite
        self._calm: dict[str, bool] = {}

    def backward(self) -> Links:
        return self._opposite

    def find(self, node: str) -> tuple[str, ...]:
        rules, others = self._rules, self._graph[node]
        if not rules.lexicon.built_in:  # where sensitive words count as common
            others = tuple(other for other in others if grade_at(rules, other) < SENSITIVE)
        calm = self._is_calm(node)
        if calm and not self.one_way:
            return others
        return tuple(
            other
            for other in others
            if (calm if len(other) <= len(node) else self._is_calm(other))
            or not is_risky(rules, *((other, node) if self._reversed else (node, other)))
        )

    def _is_calm(self, node: str) -> bool:
        """Whether no step onto this word, from one that is no longer, needs a closer look."""
        if node not in self._calm:
            self._calm[node] = not (self._rules.graphemes or has_risky_place(self._rules, node))
        return self._calm[node]


class Catalogue:
    """The fair pairs of one length and par. `longest` is the highest par, up to that, with any."""

    def __init__(self, rules: Rules, length: int, steps: int, budget: Budget) -> None:
        self._rules, self._length, self._steps = rules, length, steps
        self.tiers = tiers_for(rules)
        self._ends_by_tier: dict[Tier, Layer] = {}
        self._closed = rules.avoided_nodes()
        settings = (rules.level, rules.fold_diacritics, rules.moves, rules.graphemes)
        self._safe = rules.lexicon.safe_steps.get(settings, lambda: SafeSteps(rules))
        self._rivals = graph_for(replace(rules, level="common"))
        # Where words can only grow or only shrink, the end is free to differ in length.
        self._must_return = "add" in rules.moves and "drop" in rules.moves
        budget.check()
        index = graph_for(rules).index(length)
        starts = list(index.nodes)
        if len(starts) > MAX_STARTS:
            starts = Random(0).sample(starts, MAX_STARTS)
        self._starts = []
        for node in sorted(set(starts) - index.sensitive - self._closed):
            budget.check()
            if self._safe[node]:
                self._starts.append(node)
        self._numbers = {node: number for number, node in enumerate(self._starts)}
        self.longest = 0
        self._ends: Layer = {}
        for taken, ends in enumerate(self._sweep(steps, budget), 1):
            self.longest = taken if ends else self.longest
            self._ends = ends if taken == steps else {}

    def _sweep(self, steps: int, budget: Budget) -> Iterator[Layer]:
        """For one step, two steps and so on: each end, with the starts that are fair for it."""
        anyhow = fairly = {node: self._bit(node) for node in self._starts}
        seen = defaultdict(int, anyhow)
        for left in reversed(range(steps)):
            # A key strays at most one letter from its ends. Its rivals may go as far as they like.
            fairly = self._step(self._safe, fairly, seen, min(left, 1), budget)
            if not fairly:
                return
            yield {node: starts for node, starts in fairly.items() if self._may_end(node)}
            if left:
                anyhow = self._step(self._rivals, anyhow, seen, left - 1, budget)
                for node, starts in anyhow.items():
                    seen[node] |= starts

    def _may_end(self, node: str) -> bool:
        # Changing a sound can change the number of boxes (sunk, sulk).
        keeps_length = ("add" in self._rules.moves) == ("drop" in self._rules.moves)
        return not keeps_length or len(node) == self._length

    def _within(self, node: str, slack: int) -> bool:
        return not self._must_return or abs(len(node) - self._length) <= slack

    def _step(self, links: Links, layer: Layer, seen: Layer, slack: int, budget: Budget) -> Layer:
        """The next layer, without words more than `slack` letters from the ends' length."""
        reached: Layer = defaultdict(int)
        for node, starts in layer.items():
            budget.check()
            if links is self._rivals and len(node) > self._length and not self._within(node, slack):
                onward: Iterable[str] = self._rivals.drops(node)  # nothing else can help
            else:
                onward = links[node]
            for other in onward:
                reached[other] |= starts
        return {
            node: new
            for node, starts in reached.items()
            if (new := starts & ~seen[node])
            and node not in self._closed
            and self._within(node, slack)
        }

    def _bit(self, node: str) -> int:
        return 1 << self._numbers[node] if node in self._numbers else 0

    def _ends_in(self, tier: Tier) -> Layer:
        """Each end, with the starts from which a key of this tier leads to it."""
        if tier == ANY_KEY or not self._ends:
            return self._ends
        if tier not in self._ends_by_tier:
            self._ends_by_tier[tier] = self._sweep_tier(tier)
        return self._ends_by_tier[tier]

    def _sweep_tier(self, tier: Tier) -> Layer:
        """No fair pair has a short cut, so any walk of so many steps between its words is a key.

        A number holds several sets of starts side by side: those that have come by no dull word,
        those that have come by one, and so on.
        """
        width, sets = len(self._starts), self._steps // 2 + 1
        within_limit = (1 << width * sets) - 1

        def entered(reached: Layer, slack: int) -> Layer:
            layer = {}
            for node, starts in reached.items():
                word = self._rules.word_at(node)
                if word in tier.dull:
                    starts = starts << width & within_limit
                is_open = word not in tier.shunned and node not in self._closed
                if starts and is_open and self._within(node, slack):
                    layer[node] = starts
            return layer

        layer = entered({node: self._bit(node) for node in self._starts}, 0)
        for left in reversed(range(self._steps)):
            reached: Layer = defaultdict(int)
            for node, starts in layer.items():
                for other in self._safe[node]:
                    reached[other] |= starts
            layer = entered(reached, min(left, 1))
        ends: Layer = defaultdict(int)
        for end in layer.keys() & self._ends.keys():
            for at in range(sets):
                ends[end] |= layer[end] >> at * width & self._ends[end]
        return dict(ends)

    def pairs(self, random: Random, exclude: Iterable[Pair] = ()) -> Iterator[Pair]:
        """Every fair pair, one way round only, tier by tier.

        Within a tier, words are used again as late as possible.
        """
        left = dict(self._ends)

        def strike(one: str, other: str) -> None:
            for start, end in ((one, other), (other, one)):
                if end in left:
                    left[end] &= ~self._bit(start)

        for pair in exclude:
            strike(*pair)
        for fit in map(self._ends_in, self.tiers):
            ends = sorted(fit)
            while ends := [end for end in ends if left[end] & fit[end]]:
                random.shuffle(ends)
                used = 0
                for end in ends:
                    if (starts := left[end] & fit[end]) and not used & self._bit(end):
                        start = self._starts[_random_bit(starts & ~used or starts, random)]
                        used |= self._bit(start) | self._bit(end)
                        strike(start, end)
                        yield start, end

    def key(self, start: str, end: str, budget: Budget) -> list[str]:
        """The pair's key, of the best tier that has one."""
        nodes = [start, end]
        if not is_step(self._rules, start, end):
            routes = shortest_routes(self._safe, start, end, self._closed, budget)
            assert routes, "the sweep came this way"
            nodes = most_familiar(self._rules, routes, start, end, self._flaws)
        return [self._rules.word_at(node) for node in nodes]

    def _flaws(self, node: str) -> int:
        """A word costs more than a whole key of those that a better tier admits."""
        word = self._rules.word_at(node)
        if rank := sum(word in tier.shunned for tier in self.tiers):
            return int(_DULL_COST * (self._steps + 1) ** rank)
        return _DULL_COST * (word in self.tiers[0].dull)


def _random_bit(bits: int, random: Random) -> int:
    for _ in range(random.randrange(bits.bit_count())):
        bits &= bits - 1
    return (bits & -bits).bit_length() - 1


def catalogue(rules: Rules, length: int, steps: int, budget: Budget) -> Catalogue:
    """The catalogue on words of `rules.level`, made once for many requests."""
    avoided: AbstractSet[str] = rules.avoided_nodes()
    if "add" not in rules.moves and "drop" not in rules.moves:
        avoided = frozenset(node for node in avoided if len(node) == length)
    plain = replace(rules, allowed=(), allow_blocked=False)
    settings = (
        rules.level,
        rules.fold_diacritics,
        rules.moves,
        rules.graphemes,
        avoided,
        length,
        steps,
    )
    return rules.lexicon.catalogues.get(settings, lambda: Catalogue(plain, length, steps, budget))
