"""The walker, which draws chains from the word graph.

A chain is a ladder whose every word is dictated or clued, so it need not be the shortest.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

from ladders.errors import BadInput, Message, Shape, gettext_noop
from ladders.generate.puzzles import lengths_near, no_puzzle, require_length, word_choices
from ladders.hints import is_risky
from ladders.moves import step_between
from ladders.rules import Rules
from ladders.search.budget import Budget
from ladders.search.graph import Graph, graph_for
from ladders.word_facts import word_facts
from ladders.words import MAX_LETTERS

MAX_STEPS = 20
MAX_CHAINS = 500

# Work is counted in words visited, not in seconds, so that a seed always gives the same chains.
_VISITS_FROM_A_START = 200
_VISITS_IN_VAIN = 4_000
_VISITS_TO_A_HIGHER_STANDARD = 1_000
_DRAFTS = 6  # drawn for a chain, of which the least dull is kept
_MEMORY = 6  # the words before a step that it should not echo
_CAREFUL_CHAINS = 8  # after each so many, half the drafts keep a large request quick
_SECONDS_FOR_AN_OFFER = 2.0  # of the processor, once a request has failed


class ChainLink(NamedTuple):
    """One word of a chain, with the step that leads onto it."""

    node: str
    word: str
    move: str | None = None
    place: int | None = None  # the box that a change or an addition fills

    def bare(self) -> "ChainLink":
        """The word alone. A move and a place may be None, and so cannot be sorted."""
        return ChainLink(self.node, self.word)


class Standard(NamedTuple):
    """What the chains of a set must meet, beyond what the walker always asks."""

    early_only: bool = False
    repeats_steps: bool = True  # of the other chains, in either direction
    any_start: bool = True


@dataclass
class _Drawn:
    """What the chains of a set have used so far, by node."""

    ends: set[frozenset[str]]
    words: Counter[str] = field(default_factory=Counter)
    steps: set[frozenset[str]] = field(default_factory=set)
    count: int = 0

    def add(self, path: list[ChainLink]) -> None:
        nodes = [link.node for link in path]
        self.ends.add(frozenset((nodes[0], nodes[-1])))
        self.words.update(nodes)
        self.steps.update(map(frozenset, pairwise(nodes)))
        self.count += 1


def require_steps(steps: int) -> None:
    if not 1 <= steps <= MAX_STEPS:
        raise BadInput(Message(gettext_noop("Ask for 1 to 20 steps.")), "bad_steps")


def familiar(rules: Rules) -> Rules:
    """The rules narrowed to words that may be handed to a young child."""
    level = "early" if rules.level == "early" else "everyday"
    return replace(rules, level=level, allow_blocked=False, allowed=())


def familiar_or_own(rules: Rules) -> Rules:
    """As `familiar`, but with all of a teacher's own list, which may hold few graded words."""
    return replace(familiar(rules), level=word_choices(rules)[-1].level)


def ends_in_added_s(rules: Rules, word: str) -> bool:
    """Whether the word is another one with an s added, as cats is."""
    stem = word.removesuffix("s")
    return len(stem) > 2 and stem != word and stem[-1] != "s" and rules.level_of(stem) is not None


class Walker:
    """Draws chains of familiar words. Subclasses say which words and steps suit them."""

    # A set is drawn to the first of these for as long as the words allow, then to the next.
    standards: tuple[Standard, ...] = (Standard(),)
    reuse_cost = 0.6  # of a word, for each chain of the set that has it already

    def __init__(self, rules: Rules, exclude: Iterable[tuple[str, str]] = ()) -> None:
        self.rules = self.narrowed(rules)
        self._avoided = self.rules.avoided_nodes()
        self._excluded = {frozenset(map(self.rules.node, pair)) for pair in exclude}
        self._links: dict[str, list[ChainLink]] = {}
        self.is_risky = cache(self.invites_blocked)
        self.step_between = cache(partial(step_between, self.rules))
        self._words_near = cache(lambda node: self._usable(self.near(node)))
        self._step_onto = cache(self._find_step)
        self._permits = cache(self.permits)
        unfit = word_facts(rules.lexicon).unfit
        self._admits = cache(lambda word: word not in unfit and self.admits(word))
        self._is_early = cache(self.is_early)
        self._word_cost = cache(self.word_cost)
        self._stems = cache(self.stems)
        self._visits = 0
        self._most_steps = 0  # no chain of more steps has been within reach

    @cached_property
    def _graph(self) -> Graph:
        return graph_for(self.rules)

    def narrowed(self, rules: Rules) -> Rules:
        """The rules that the walker's own words must meet."""
        return familiar(rules)

    def admits(self, word: str) -> bool:
        """Whether the word may stand in a chain."""
        return True

    def permits(self, before: ChainLink, after: ChainLink) -> bool:
        """Whether a chain may take this step."""
        return True

    def is_poor_start(self, link: ChainLink) -> bool:
        """Whether the word may start only the chains of a lower standard."""
        return False

    def may_open(self, start: ChainLink, second: ChainLink) -> bool:
        """Whether this may be a chain's first step."""
        return True

    def may_join(self, path: list[ChainLink], link: ChainLink) -> bool:
        """Whether the word may share a chain with those before it."""
        return True

    def may_grow(self, path: Sequence[ChainLink], size: int) -> bool:
        """Whether these words could all be in a chain of `size` words."""
        return True

    def near(self, node: str) -> Iterable[str]:
        """The nodes that may be a step away."""
        return self._graph[node]

    def word_at(self, node: str) -> str:
        return self.rules.word_at(node)

    def is_early(self, word: str) -> bool:
        return self.rules.level_of(word) == "early"

    def stems(self, word: str) -> frozenset[str]:
        """Two forms of a word share one of these: bake, bakes, baked, baker."""
        stems = [word.removesuffix(ending) for ending in ("s", "ed", "er", "ing")]
        if word.endswith(("ed", "er")):
            stems.append(word[:-1])
        return frozenset(stem for stem in stems if len(stem) > 2)

    def invites_blocked(self, before: str, after: str) -> bool:
        """Whether the help for the step between two nodes would invite a blocked word."""
        return is_risky(self.rules, before, after)

    def word_cost(self, word: str) -> float:
        """How much the word makes any chain worse, as by being harder."""
        return 0.9 * (not self.is_early(word)) + 1.3 * ends_in_added_s(self.rules, word)

    def dullness(self, path: list[ChainLink], link: ChainLink) -> float:
        """How much worse the chain gets by going on to `link`. Chance adds up to 1."""
        cost = self._word_cost(link.word)
        last = path[-1]
        if link.place is not None and link.place == last.place:
            cost += 1.5
        recent = path[-_MEMORY:]
        if link.move == "change" and link.place is not None:
            at = slice(link.place, link.place + 1)
            cost += 0.7 * (link.node[at] in [earlier.node[at] for earlier in recent])
        elif all(earlier.move != link.move for earlier in recent):
            cost -= 2 if link.move == "rearrange" else 1
        else:
            cost += 0.5
        stems = self._stems(link.word)
        cost += 4 * sum(not stems.isdisjoint(self._stems(earlier.word)) for earlier in recent)
        return cost + 1.5 * (abs(len(link.node) - len(path[0].node)) > 1)

    def draw_keys(self, asked: Shape, seed: int | None) -> list[list[str]]:
        """The chains asked for, no two with the same ends; else `NoPuzzle`."""
        require_length(asked.length)
        require_steps(asked.steps)
        if not 1 <= asked.count <= MAX_CHAINS:
            raise BadInput(Message(gettext_noop("Ask for 1 to 500 ladders.")), "bad_count")
        # The fixed second try is the search that `_nearest` makes, so its offer always holds.
        for attempt in (seed, 0):
            found = self._draw(asked, attempt)
            if len(found) == asked.count:
                return found
        raise no_puzzle(asked, replace(asked, count=len(found)) if found else self._nearest(asked))

    def _nearest(self, asked: Shape) -> Shape | None:
        """The request that can be met with least change. A letter counts as two steps."""
        best, least_change = None, MAX_STEPS + 2 * MAX_LETTERS
        budget = Budget(_SECONDS_FOR_AN_OFFER)
        fewer_steps = min(asked.steps - 1, self._most_steps)  # what was asked has just failed
        for length in lengths_near(asked.length):
            steps = fewer_steps if length == asked.length else asked.steps
            while steps and (
                (change := 2 * abs(length - asked.length) + asked.steps - steps) < least_change
            ):
                if found := self._draw(Shape(length, steps, asked.count), 0):
                    best, least_change = Shape(length, steps, len(found)), change
                steps = min(steps - 1, self._most_steps)
            if (best and best.length == asked.length) or budget.is_spent():
                break
        return best

    def _draw(self, shape: Shape, seed: int | None) -> list[list[str]]:
        self._most_steps = 0
        return list(islice(self._chains(shape.length, shape.steps, Random(seed)), shape.count))

    def _chains(self, length: int, steps: int, random: Random) -> Iterator[list[str]]:
        drawn, starts = _Drawn(set(self._excluded), steps=set(self._excluded)), self.starts(length)
        for standard in self.standards:
            fit = [link for link in starts if not standard.early_only or self._is_early(link.word)]
            fit = [link for link in fit if standard.any_start or not self.is_poor_start(link)]
            for path in self._chains_to(standard, fit, steps, drawn, random):
                drawn.add(path)
                yield [link.word for link in path]

    def _chains_to(
        self,
        standard: Standard,
        words: list[ChainLink],
        steps: int,
        drawn: _Drawn,
        random: Random,
    ) -> Iterator[list[ChainLink]]:
        starts = deque(random.sample(words, len(words)))
        is_last = standard == self.standards[-1]
        patience = _VISITS_IN_VAIN if is_last else _VISITS_TO_A_HIGHER_STANDARD
        while starts and patience > 0:
            drafts: list[tuple[float, list[ChainLink]]] = []
            wanted = max(1, _DRAFTS >> drawn.count // _CAREFUL_CHAINS)
            while starts and len(drafts) < wanted and patience > 0:
                start = starts.popleft()
                self._visits = 0
                if (
                    self.may_grow([start], steps + 1)
                    and self._has_room(start, steps)
                    and (draft := self._extend([start], steps, standard, drawn, random))
                ):
                    cost, path = draft
                    reuse = max(1, self.reuse_cost) * drawn.words[start.node]
                    drafts.append((cost + self._word_cost(start.word) + reuse, path))
                    starts.append(start)
                else:
                    patience -= self._visits
            if drafts:
                yield min(drafts, key=lambda draft: draft[0])[1]

    def _extend(
        self, path: list[ChainLink], steps: int, standard: Standard, drawn: _Drawn, random: Random
    ) -> tuple[float, list[ChainLink]] | None:
        """Depth first, the least dull step first. Gives the cost of what it adds, and the chain."""
        self._visits += 1
        self._most_steps = max(self._most_steps, len(path) - 1)
        here = path[-1]
        if len(path) > steps:
            return None if frozenset((path[0].node, here.node)) in drawn.ends else (0, path)
        visited = {link.node for link in path}
        choices = []
        # What is slow to work out about a step is left until it matters.
        for there in self._words_near(here.node):
            if there.node in visited or (standard.early_only and not self._is_early(there.word)):
                continue
            repeats = frozenset((here.node, there.node)) in drawn.steps
            if (
                (standard.repeats_steps or not repeats)
                and self.may_grow([*path, there], steps + 1)
                and (link := self._step_onto(here.node, there))
                and self.may_join(path, link)
                and (len(path) > 1 or self.may_open(here, link))
            ):
                reuse = self.reuse_cost * (drawn.words[link.node] + 2 * repeats)
                choices.append((self.dullness(path, link) + reuse, link))
        for cost, link in sorted(choices, key=lambda choice: choice[0] + random.random()):
            if self._visits >= _VISITS_FROM_A_START:
                break
            if not self._permits(here.bare(), link) or self.is_risky(here.node, link.node):
                continue
            if rest := self._extend([*path, link], steps, standard, drawn, random):
                return cost + rest[0], rest[1]
        return None

    def _has_room(self, start: ChainLink, steps: int) -> bool:
        """Whether enough words can be reached at all, which is far cheaper than walking them."""
        queue, seen = [start], {start.node}
        for here in queue:
            for there in self._words_near(here.node):
                if there.node not in seen and self.link(here, there):
                    seen.add(there.node)
                    queue.append(there)
                    if len(seen) > steps:
                        return True
        self._most_steps = max(self._most_steps, len(seen) - 1)
        return False

    def _usable(self, nodes: Iterable[str]) -> list[ChainLink]:
        links = (ChainLink(node, self.word_at(node)) for node in sorted(nodes))
        return [
            link for link in links if link.node not in self._avoided and self._admits(link.word)
        ]

    def starts(self, length: int) -> list[ChainLink]:
        return self._usable(self._graph.index(length).nodes)

    def link(self, here: ChainLink, there: ChainLink) -> ChainLink | None:
        """The step from one word onto another, if a chain may take it."""
        link = self._step_onto(here.node, there)
        return link if link and self._permits(here.bare(), link) else None

    def _find_step(self, node: str, there: ChainLink) -> ChainLink | None:
        made = self.step_between(node, there.node)
        return ChainLink(there.node, there.word, made.move, made.place) if made.move else None

    def links_from(self, here: ChainLink) -> list[ChainLink]:
        if here.node not in self._links:
            links = (self.link(here, there) for there in self._words_near(here.node))
            self._links[here.node] = list(filter(None, links))
        return self._links[here.node]

    def words_before(self, there: ChainLink) -> list[ChainLink]:
        near = self._usable(self._graph.backward()[there.node])
        return [here for here in near if self.link(here, there)]


class PlainWalker(Walker):
    """Draws chains of any familiar words that are not sensitive."""

    def narrowed(self, rules: Rules) -> Rules:
        return familiar_or_own(rules)

    def admits(self, word: str) -> bool:
        return not self.rules.is_sensitive(word)
