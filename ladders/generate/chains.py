"""Chains: ladders whose every word is dictated or clued, so they need not be the shortest.

`Walker` draws them from the word graph; `chains` makes the phonics kind.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from random import Random
from typing import NamedTuple

from ladders.errors import BadInput, Message, NoPuzzle, Shape, gettext_noop, require_one_of
from ladders.generate.puzzles import Puzzle, puzzle_from, require_length
from ladders.hints import is_risky
from ladders.moves import compare, step
from ladders.phonics.english import STAGES, is_vowel, sounds
from ladders.phonics.grapheme_index import known_graphemes
from ladders.phonics.tiles import confusions, tiles
from ladders.rules import Rules
from ladders.search.graph import graph_for
from ladders.words import MAX_LETTERS, MIN_LETTERS

__all__ = ["AIMS", "chains", "confusions", "tiles"]

AIMS = ("first", "vowel", "last")
MAX_STEPS = 20
MAX_CHAINS = 500
# Model-labelled: innocent on paper, but not when read out alone or next to a neighbour.
_RUDE_WHEN_SPOKEN = frozenset({"dam", "dams", "gang", "hoe", "hoes", "nips"})

# Work is counted in words visited, not in seconds, so that a seed always gives the same chains.
_VISITS_FROM_A_START = 200
_VISITS_IN_VAIN = 4_000
_DRAFTS = 6  # drawn for a chain, of which the least dull is kept
_MEMORY = 6  # the words before a step that it should not echo
_CAREFUL_CHAINS = 40  # after so many, one draft each keeps a large request quick


class Link(NamedTuple):
    """A step onto a word."""

    node: str
    word: str
    move: str | None = None
    place: int | None = None  # the box that a change or an addition fills


def require_steps(steps: int) -> None:
    if not 1 <= steps <= MAX_STEPS:
        raise BadInput(Message(gettext_noop("Ask for 1 to 20 steps.")), "bad_steps")


def familiar(rules: Rules) -> Rules:
    """The rules narrowed to words that may be handed to a young child."""
    level = "early" if rules.level == "early" else "everyday"
    return replace(rules, level=level, allow_blocked=False, allowed=())


def ends_in_added_s(rules: Rules, word: str) -> bool:
    stem = word.removesuffix("s")
    return len(stem) > 2 and stem != word and stem[-1] != "s" and rules.level_of(stem) is not None


def keeps_sound_rule(rules: Rules, before: str, after: str) -> bool:
    """Whether the step does to the sounds what it does to the boxes, unlike cow to low.

    It holds where steps go by letters, and for an allowed word whose sounds are not known.
    """
    if not rules.graphemes:
        return True
    old, new = sounds(rules.identity(before)), sounds(rules.identity(after))
    if not (old and new):
        return True
    heard, seen = compare(old, new, rules.moves), step(rules, before, after)
    # From now to know one box changes and one sound, but not the same one.
    return heard == seen if seen.move == "change" else heard.move == seen.move


def _stem(word: str) -> str:
    return word[:-1] if word.endswith(("s", "ed")) else word


class Walker:
    """Draws chains of familiar words. Subclasses say which words and steps suit them."""

    def __init__(self, rules: Rules, exclude: Iterable[tuple[str, str]] = ()) -> None:
        self.rules = self.narrowed(rules)
        self._graph = graph_for(self.rules)
        self._avoided = self.rules.avoided_nodes()
        self._excluded = {frozenset(map(self.rules.node, pair)) for pair in exclude}
        self._links: dict[str, list[Link]] = {}
        self.is_risky = cache(partial(is_risky, self.rules))
        self._word_cost = cache(self.word_cost)
        self._visits = 0
        self._most_steps = 0  # no chain of more steps has been within reach

    def narrowed(self, rules: Rules) -> Rules:
        return familiar(rules)

    def admits(self, word: str) -> bool:
        return True

    def permits(self, before: Link, after: Link) -> bool:
        return True

    def may_open(self, start: Link, second: Link) -> bool:
        return True

    def may_join(self, path: list[Link], link: Link) -> bool:
        return True

    def word_cost(self, word: str) -> float:
        harder = self.rules.level_of(word) != "early"
        return 0.9 * harder + 1.3 * ends_in_added_s(self.rules, word)

    def dullness(self, path: list[Link], link: Link) -> float:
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
        cost += 4 * (_stem(link.word) in [_stem(earlier.word) for earlier in recent])
        return cost + 1.5 * (abs(len(link.node) - len(path[0].node)) > 1)

    def keys(self, asked: Shape, seed: int | None) -> list[list[str]]:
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
        if found:
            template = gettext_noop("There are not that many such ladders. The most is %(count)d.")
            nearest = replace(asked, count=len(found))
        elif other := self._nearest(asked):
            template = gettext_noop(
                "These words make no such ladder. "
                "The nearest has word length %(length)d and par %(steps)d."
            )
            nearest = other
        else:
            raise NoPuzzle(Message(gettext_noop("These words make no such ladder.")))
        raise NoPuzzle(Message(template, vars(nearest)), nearest)

    def _nearest(self, asked: Shape) -> Shape | None:
        best, least_change = None, MAX_STEPS + 2 * MAX_LETTERS
        for length in sorted(
            range(MIN_LETTERS, MAX_LETTERS + 1), key=lambda n: abs(n - asked.length)
        ):
            steps = asked.steps
            while steps and (
                (change := 2 * abs(length - asked.length) + asked.steps - steps) < least_change
            ):
                if found := self._draw(Shape(length, steps, asked.count), 0):
                    best, least_change = Shape(length, steps, len(found)), change
                steps = min(steps - 1, self._most_steps)
            if best and best.length == asked.length:
                break
        return best

    def _draw(self, shape: Shape, seed: int | None) -> list[list[str]]:
        self._most_steps = 0
        return list(islice(self._chains(shape.length, shape.steps, Random(seed)), shape.count))

    def _chains(self, length: int, steps: int, random: Random) -> Iterator[list[str]]:
        starts = deque(self.starts(length))
        random.shuffle(starts)
        taken = set(self._excluded)
        uses: Counter[str] = Counter()
        in_vain = 0
        while starts and in_vain < _VISITS_IN_VAIN:
            drafts: list[tuple[float, list[Link]]] = []
            wanted = _DRAFTS if len(taken) - len(self._excluded) < _CAREFUL_CHAINS else 1
            while starts and len(drafts) < wanted and in_vain < _VISITS_IN_VAIN:
                start = starts.popleft()
                self._visits = 0
                if self._has_room(start, steps) and (
                    draft := self._extend([start], steps, taken, uses, random)
                ):
                    cost, path = draft
                    drafts.append((cost + self._word_cost(start.word) + uses[start.node], path))
                    starts.append(start)
                else:
                    in_vain += self._visits
            if drafts:
                path = min(drafts, key=lambda draft: draft[0])[1]
                taken.add(frozenset((path[0].node, path[-1].node)))
                uses.update(link.node for link in path)
                yield [link.word for link in path]

    def _extend(
        self,
        path: list[Link],
        steps: int,
        taken: set[frozenset[str]],
        uses: Counter[str],
        random: Random,
    ) -> tuple[float, list[Link]] | None:
        """Depth first, the least dull step first. Gives the cost of what it adds, and the chain."""
        self._visits += 1
        self._most_steps = max(self._most_steps, len(path) - 1)
        if len(path) > steps:
            return None if frozenset((path[0].node, path[-1].node)) in taken else (0, path)
        visited = {link.node for link in path}
        choices = [
            (self.dullness(path, link) + 0.6 * uses[link.node], link)
            for link in self.links_from(path[-1])
            if link.node not in visited
            and self.may_join(path, link)
            and (len(path) > 1 or self.may_open(path[0], link))
        ]
        for cost, link in sorted(choices, key=lambda choice: choice[0] + random.random()):
            if self._visits >= _VISITS_FROM_A_START:
                break
            if self.is_risky(path[-1].node, link.node):
                continue
            if rest := self._extend([*path, link], steps, taken, uses, random):
                return cost + rest[0], rest[1]
        return None

    def _has_room(self, start: Link, steps: int) -> bool:
        """Whether enough words can be reached at all, which is far cheaper than walking them."""
        queue, seen = [start], {start.node}
        for here in queue:
            for link in self.links_from(here):
                if link.node not in seen:
                    seen.add(link.node)
                    queue.append(link)
            if len(seen) > steps:
                return True
        self._most_steps = max(self._most_steps, len(seen) - 1)
        return False

    def _usable(self, nodes: Iterable[str]) -> list[Link]:
        links = (Link(node, self.rules.word_at(node)) for node in sorted(nodes))
        return [link for link in links if link.node not in self._avoided and self.admits(link.word)]

    def starts(self, length: int) -> list[Link]:
        return self._usable(self._graph.stock(length).nodes)

    def link(self, here: Link, there: Link) -> Link | None:
        """The step from one word onto another, if a chain may take it."""
        made = compare(here.node, there.node, self.rules.moves)
        place = made.changed[0] if made.move in ("change", "add") else None
        link = Link(there.node, there.word, made.move, place)
        return link if made.move and self.permits(here, link) else None

    def links_from(self, here: Link) -> list[Link]:
        if here.node not in self._links:
            links = (self.link(here, there) for there in self._usable(self._graph[here.node]))
            self._links[here.node] = list(filter(None, links))
        return self._links[here.node]

    def words_before(self, there: Link) -> list[Link]:
        near = self._usable(self._graph.backward()[there.node])
        return [here for here in near if self.link(here, there)]


class PhonicsWalker(Walker):
    def __init__(
        self,
        rules: Rules,
        exclude: Iterable[tuple[str, str]] = (),
        aim: str | None = None,
        practise: Iterable[str] = (),
    ) -> None:
        super().__init__(rules, exclude)
        self._aim = aim
        self._practise = set(practise) & set(rules.graphemes)
        self._decodable = self.rules.sounds().decodable
        self._heard_near = cache(self._count_sounds_near)
        taught = set(rules.graphemes)
        still_to_learn = (taught.difference(stage.graphemes) for stage in reversed(STAGES))
        self._newest = self._practise or next(filter(None, still_to_learn), set())

    def admits(self, word: str) -> bool:
        return word not in _RUDE_WHEN_SPOKEN

    def word_cost(self, word: str) -> float:
        """A chain at the digraph stage should hold digraphs."""
        return super().word_cost(word) + 1.2 * self._newest.isdisjoint(self._decodable[word])

    def permits(self, before: Link, after: Link) -> bool:
        is_decodable = before.word in self._decodable and after.word in self._decodable
        if not (is_decodable and self._hits_aim(before, after)):
            return False
        if not keeps_sound_rule(self.rules, before.word, after.word):
            return False
        # After "met", a pupil who hears "meet" could as well build "meat".
        itself = int(after.node in self._graph[before.node])
        return self._heard_near(before.node)[sounds(after.word)] == itself

    def _count_sounds_near(self, node: str) -> Counter[tuple[str, ...] | None]:
        return Counter(sounds(self.rules.word_at(other)) for other in self._graph[node])

    def _hits_aim(self, before: Link, after: Link) -> bool:
        if self._aim is None:
            return True
        if after.move != "change":
            return False
        if self._aim == "vowel":
            return all(map(is_vowel, self._swapped(before, after)))
        return after.place == (0 if self._aim == "first" else len(after.node) - 1)

    def may_open(self, start: Link, second: Link) -> bool:
        return not self._practise or bool(self._practise & self._swapped(start, second))

    def dullness(self, path: list[Link], link: Link) -> float:
        cost = super().dullness(path, link)
        if self._practise:
            cost -= 2 * len(self._practise & self._swapped(path[-1], link))
        return cost

    def _swapped(self, before: Link, after: Link) -> set[str]:
        """The graphemes that the step takes out and puts in."""
        old, new = self._decodable[before.word], self._decodable[after.word]
        if after.move == "change" and after.place is not None:
            return {old[after.place], new[after.place]}
        return set(old) ^ set(new)


def chains(
    rules: Rules,
    length: int,
    steps: int,
    *,
    count: int = 1,
    seed: int | None = None,
    aim: str | None = None,
    practise: Iterable[str] = (),
    exclude: Iterable[tuple[str, str]] = (),
) -> list[Puzzle]:
    """Chains of decodable words of `length` graphemes, in which a step changes one sound.

    With an `aim`, every step changes that sound. With graphemes to `practise`, the first step
    swaps one of them in or out, and later steps do where they can.
    """
    if not rules.graphemes:
        template = gettext_noop("Choose the graphemes that have been taught.")
        raise BadInput(Message(template), "no_graphemes")
    if aim is not None:
        require_one_of(aim, AIMS, "unknown_aim")
    wanted = known_graphemes(practise)
    taught = set(wanted) & set(rules.graphemes)
    if wanted and not taught:
        template = gettext_noop("“%(word)s” is not among the graphemes that have been taught.")
        raise BadInput(Message(template, {"word": wanted[0]}), "untaught_grapheme", wanted[0])
    walker = PhonicsWalker(rules, exclude, aim, taught)
    return [puzzle_from(key) for key in walker.keys(Shape(length, steps, count), seed)]
