"""Carroll ladders that start on, end on or pass through given words."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from random import Random
from typing import NamedTuple

from ladders.errors import BadInput, Message, gettext_noop
from ladders.generate.puzzles import Puzzle, puzzle_from
from ladders.generate.walker import ends_in_added_s, familiar_or_own, require_steps
from ladders.grades import LEVELS
from ladders.hints import is_risky
from ladders.moves import compare, least_steps
from ladders.rules import Rules
from ladders.search.graph import graph_for
from ladders.word_facts import word_facts
from ladders.words import MAX_LETTERS, MIN_LETTERS, normalize

MAX_WORDS = 100
_REACH = 800  # a search goes no deeper once it has reached this many words


@dataclass(frozen=True)
class UnusedWord:
    """A spelling word that no ladder holds, and why."""

    word: str
    message: Message


@dataclass(frozen=True)
class LaddersThrough:
    """The ladders for a spelling list, with the words that they use and leave out."""

    puzzles: list[Puzzle]
    used: list[str]
    unused: list[UnusedWord]


class _Route(NamedTuple):
    new_words: int
    ease: float
    nodes: tuple[str, ...]


def ladders_through(
    rules: Rules, words: Iterable[str], *, steps: int = 4, seed: int | None = None
) -> LaddersThrough:
    """Ladders of `steps` steps, or fewer where a word allows no more, but at least two.

    Each key is a shortest ladder through familiar words and the spelling words themselves.
    """
    require_steps(steps)
    given = list(islice(filter(None, map(normalize, words)), MAX_WORDS + 1))
    if len(given) > MAX_WORDS:
        raise BadInput(Message(gettext_noop("Give at most 100 spelling words.")), "too_many_words")
    listed = {rules.identity(word): word for word in given}.values()
    objections = {word: _objection(rules, word) for word in listed}
    spellings = {
        rules.node(word): rules.spelling(word) for word in listed if objections[word] is None
    }

    planner = _Planner(rules, spellings, steps, Random(seed))
    keys = planner.keys()
    reached = {node for key in keys for node in key}
    used, unused = [], []
    for word, objection in objections.items():
        if objection is None and rules.node(word) in reached:
            used.append(rules.spelling(word))
        else:
            shown = word[:40]
            template = objection or planner.obstacle(rules.node(word))
            unused.append(UnusedWord(shown, Message(template, {"word": rules.shown(shown)})))
    puzzles = [puzzle_from([planner.word_at(node) for node in key]) for key in keys]
    return LaddersThrough(puzzles, used, unused)


def _objection(rules: Rules, word: str) -> str | None:
    """Why the word could stand in no ladder, whatever its neighbours."""
    identity = rules.identity(word)
    if not (MIN_LETTERS <= len(word) <= MAX_LETTERS and word.isalpha()):
        return gettext_noop("“%(word)s” is not a word of 2 to 15 letters with no other signs.")
    if rules.is_blocked(word):
        return gettext_noop("This word is not used in ladders.")
    if rules.avoids(identity):
        return gettext_noop("“%(word)s” is on the avoid-list.")
    if rules.allows(identity):
        return None
    if rules.level_of(word) is None:
        return gettext_noop("“%(word)s” is not in the word list. Check its spelling.")
    if rules.graphemes and not rules.grapheme_index().decodes(identity):
        return gettext_noop("“%(word)s” cannot be sounded out with the chosen graphemes.")
    return None


class _Planner:
    """Finds keys for spelling words. Those that no key holds yet are waiting."""

    def __init__(self, rules: Rules, spellings: dict[str, str], steps: int, random: Random) -> None:
        self._rules = rules
        self._spellings = spellings
        self._steps = steps
        self._random = random
        self._waiting = set(spellings)
        self._letters = {node: set(node) for node in spellings}
        self._avoided = rules.avoided_nodes()
        self._graph = graph_for(familiar_or_own(rules))
        accepted = LEVELS[: LEVELS.index(rules.level) + 1]
        self._ends_only = {
            node for node, word in spellings.items() if rules.level_of(word) not in accepted
        }
        self._links: dict[str, list[str]] = {}
        self._eases: dict[str, float] = {}
        self._is_risky = cache(partial(is_risky, rules))

    def word_at(self, node: str) -> str:
        return self._spellings.get(node) or self._rules.word_at(node)

    def keys(self) -> list[tuple[str, ...]]:
        """The keys. Each word still waiting starts the one that takes in most of the others."""
        keys = []
        for node in self._spellings:
            if node in self._waiting and (key := self._from(node) or self._through(node)):
                keys.append(key)
                self._waiting.difference_update(key)
                for seen in key:  # so that later ladders go other ways
                    self._eases[seen] = self._ease(seen) - 2
        return keys

    def obstacle(self, node: str) -> str:
        """The sentence that says why no key holds this word."""
        if self._onward(node):
            return gettext_noop("“%(word)s” has too few suitable words near it to make a ladder.")
        return gettext_noop("No familiar word is one step away from “%(word)s”.")

    def _from(self, start: str, via: str | None = None) -> tuple[str, ...] | None:
        """The best key from `start`: breadth first, keeping the best route to each word."""
        seen = {start}
        layer = {start}
        routes = {start: _Route(0, 0, (start,))}
        ends: list[_Route] = []
        for depth in range(1, self._steps + 1):
            if not layer or len(seen) > _REACH:
                break
            onward: dict[str, _Route] = {}
            reached = set()
            for here in sorted(layer - self._ends_only if depth > 1 else layer):
                for node in self._onward(here):
                    if node not in seen:
                        reached.add(node)
                        if here in routes:
                            self._offer(onward, routes[here], node)
            seen |= reached
            layer, routes = reached, onward
            if depth >= min(2, self._steps):
                ends = [route for route in routes.values() if via in (None, *route.nodes)] or ends
        return max(ends, key=self._rank).nodes if ends else None

    def _through(self, node: str) -> tuple[str, ...] | None:
        """A key through the word, since one at the centre of a small group starts none."""
        return next(filter(None, (self._from(start, node) for start in self._onward(node))), None)

    def _offer(self, best: dict[str, _Route], so_far: _Route, node: str) -> None:
        route = _Route(
            so_far.new_words + (node in self._waiting),
            so_far.ease + self._ease(node),
            (*so_far.nodes, node),
        )
        if (node not in best or route > best[node]) and not self._is_risky(so_far.nodes[-1], node):
            best[node] = route

    def _rank(self, route: _Route) -> tuple[int, bool, float]:
        """Higher for a route that takes in more waiting words, then for an easier one."""
        start, end = route.nodes[0], route.nodes[-1]
        # Ends that look alike tempt a pupil to a short cut through some rare word.
        apart = least_steps(start, end, self._rules.moves)
        return route.new_words, end in self._waiting, route.ease + apart

    def _ease(self, node: str) -> float:
        if node not in self._eases:
            word = self.word_at(node)
            is_early = self._rules.level_of(word) == "early"
            chance = self._random.random()
            self._eases[node] = is_early - ends_in_added_s(self._rules, word) + chance
        return self._eases[node]

    def _onward(self, node: str) -> list[str]:
        if node not in self._links:
            rungs = {
                other
                for other in set(self._graph[node]) - self._avoided
                if other not in self._graph.index(len(other)).sensitive
                and self.word_at(other) not in word_facts(self._rules.lexicon).foreign
            }
            # A legal step brings in at most one new letter, which is the quicker thing to test.
            letters = set(node)
            listed = (
                other
                for other, its_letters in self._letters.items()
                if len(its_letters - letters) <= 1 and compare(node, other, self._rules.moves).move
            )
            self._links[node] = sorted(rungs.union(listed))
        return self._links[node]
