"""Ladders made around given words: a repaired key, others that hold its words, a chain by its ends.

The given words may be any that the rules accept. A `Walker` chooses all the others.
"""

import heapq
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from random import Random

from ladders.faults import WORD_FAULTS
from ladders.generate.chains import PhonicsWalker
from ladders.generate.walker import ChainLink, Walker
from ladders.marking import mark
from ladders.moves import is_step
from ladders.nonsense import with_nonsense
from ladders.rules import Rules
from ladders.search.budget import Budget
from ladders.search.routes import shortest, steps_of

# What it costs to replace a word. A new word's own cost only breaks ties.
_RUNG, _END, _KEPT = 100, 250, 10_000
_WAYS_TO_A_RUNG = 3  # more than one, since the best may have used up a word that is needed later
_MOST_VISITS = 20_000
_WALKS_IN_VAIN = 300


def _as_link(rules: Rules, word: str) -> ChainLink:
    return ChainLink(rules.node(word), word)


def steps_from(walker: Walker, here: ChainLink, given: ChainLink | None) -> list[ChainLink]:
    """The safe steps onto the walker's words, and onto a given one."""
    links = walker.links_from(here)
    if given and (link := walker.link(here, given)):
        links = [link, *(other for other in links if other.node != given.node)]
    return [link for link in links if not walker.is_risky(here.node, link.node)]


def repair_key(
    rules: Rules,
    walker: Walker,
    key: Sequence[str],
    *,
    drop: Collection[str] = (),
    keep: Collection[str] = (),
) -> list[str] | None:
    """A key of the same length that suits the rules, with as few words replaced as can be.

    The words in `drop` must go. Those in `keep` go last of all, and the ends before them.
    """
    old = [_as_link(rules, word) for word in key]
    faults = [each.faults for each in mark(with_nonsense(rules, key), key, par=len(key) - 1).words]
    banned = {rules.node(word) for word in drop}
    banned.update(
        link.node
        for link, its_faults in zip(old, faults, strict=True)
        if any(fault in WORD_FAULTS for fault in its_faults)
    )
    last = len(key) - 1

    def cost_of(at: int, link: ChainLink) -> float:
        if link.node == old[at].node:
            return 0
        loss = _KEPT if key[at] in keep else _END if at in (0, last) else _RUNG
        return (_RUNG if old[at].node in banned else loss) + walker.word_cost(link.word)

    def onward(path: tuple[ChainLink, ...]) -> Iterator[ChainLink]:
        here, given = path[-1], old[len(path)]
        if (
            here.node == old[len(path) - 1].node
            and is_step(rules, here.node, given.node)
            and walker.may_join([path[0], *(new for new in path[1:] if new not in old)], given)
        ):
            yield given  # a step that the key already took need only suit the new words above it
        for link in steps_from(walker, here, given):
            if walker.may_join([*path], link) and (len(path) > 1 or walker.may_open(here, link)):
                yield link

    starts = {link.node: link for link in [*walker.starts(len(old[0].node)), old[0]]}
    queue: list[tuple[float, int, tuple[ChainLink, ...]]] = [
        (cost_of(0, link), 0, (link,)) for link in starts.values() if link.node not in banned
    ]
    heapq.heapify(queue)
    visits: Counter[tuple[int, str]] = Counter()
    visited = 0
    while queue and visited < _MOST_VISITS:
        cost, _order, path = heapq.heappop(queue)
        if len(path) == len(key):
            return [link.word for link in path]
        rung = len(path), path[-1].node
        visits[rung] += 1
        if visits[rung] <= _WAYS_TO_A_RUNG:
            visited += 1
            closed = banned.union(link.node for link in path)
            for link in {each.node: each for each in onward(path)}.values():
                is_open = visits[len(path) + 1, link.node] < _WAYS_TO_A_RUNG
                if is_open and link.node not in closed and walker.may_grow([*path, link], len(key)):
                    entry = cost + cost_of(len(path), link), -len(path), (*path, link.bare())
                    heapq.heappush(queue, entry)
    return None


def shortest_chain(rules: Rules, start: str, end: str) -> list[str] | None:
    """The shortest phonics chain between two words, through familiar ones."""
    return shortest_walk(PhonicsWalker(rules), start, end)


def shortest_walk(walker: Walker, start: str, end: str) -> list[str] | None:
    """The shortest way between two words through those that suit the walker."""
    rules, goal = walker.rules, _as_link(walker.rules, end)
    paths = [[_as_link(rules, start)]]
    seen = {paths[0][0].node}
    for path in paths:
        links = [k for k in steps_from(walker, path[-1], goal) if walker.may_join(path, k)]
        if any(link.node == goal.node for link in links):
            return [*(link.word for link in path), end]
        for link in sorted(links, key=lambda link: walker.word_cost(link.word)):
            if link.node not in seen:
                seen.add(link.node)
                paths.append([*path, link])
    return None


def keys_containing(
    walker: Walker,
    key: Sequence[str],
    words: Collection[str],
    *,
    count: int,
    set_words: bool,
    exclude: Iterable[tuple[str, str]] = (),
    seed: int | None = None,
) -> list[list[str]]:
    """Up to `count` keys as long as `key` that hold these words of it, no two with the same ends.

    The stretch from the first of the words to the last stays, and other rungs grow around it.
    With `set_words` no word becomes the start or the end, which a pupil is given. Without, no key
    has a short cut through familiar words, and the words stand at an end where they can, since a
    pupil may go round one in the middle.
    """
    rules, random = walker.rules, Random(seed)
    places = [at for at, word in enumerate(key) if word in words]
    stretch = [_as_link(rules, word) for word in key[places[0] : places[-1] + 1]]
    spare = len(key) - len(stretch)
    not_first, not_last = set_words and places[0] > 0, set_words and places[-1] < len(key) - 1
    anywhere = range(int(not_first), spare + 1 - int(not_last))
    taken = {frozenset(map(rules.node, pair)) for pair in [*exclude, (key[0], key[-1])]}
    keys: list[list[str]] = []
    for leads in [anywhere] if set_words else [(0, spare), anywhere]:
        in_vain = 0
        while spare and len(keys) < count and in_vain < _WALKS_IN_VAIN:
            in_vain += 1
            path = _grown(walker, stretch, random.choice(leads), len(key), random)
            if not path or len(path[0].node) != len(rules.node(key[0])):
                continue
            ends = frozenset((path[0].node, path[-1].node))
            if ends not in taken and (set_words or not _has_short_cut(rules, path)):
                taken.add(ends)
                keys.append([link.word for link in path])
                in_vain = 0
    return keys


def _grown(
    walker: Walker, stretch: list[ChainLink], lead: int, size: int, random: Random
) -> list[ChainLink] | None:
    """The stretch with `lead` words before it and the rest after it; None at a dead end."""
    path = list(stretch)
    while len(path) < size:
        is_before = len(path) - len(stretch) < lead
        if is_before:
            near = walker.words_before(path[0])
            links = [link for link in near if not walker.is_risky(link.node, path[0].node)]
        else:
            links = steps_from(walker, path[-1], None)
        used = {link.node for link in path}
        # Any word may end up with a clue, and may_join passes over the first of a path.
        fresh = [k for k in links if k.node not in used and walker.may_join([path[0], *path], k)]
        fresh = [link for link in fresh if walker.may_grow([*path, link], size)]
        if not fresh:
            return None
        easy = min(fresh, key=lambda link: walker.word_cost(link.word) + 2 * random.random())
        path.insert(0 if is_before else len(path), easy)
    return path


def _has_short_cut(rules: Rules, path: list[ChainLink]) -> bool:
    routes = shortest(rules, path[0].node, path[-1].node, rules.avoided_nodes(), Budget())
    nodes = [link.node for link in path]
    skips_a_rung = any(
        is_step(rules, node, later) for at, node in enumerate(nodes) for later in nodes[at + 2 :]
    )
    return skips_a_rung or (routes is not None and steps_of(routes) < len(path) - 1)
