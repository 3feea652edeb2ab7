"""Path searches on a graph of nodes. They know nothing of spellings or levels."""

from collections.abc import Callable, Collection, Container, Iterator
from collections.abc import Set as AbstractSet
from heapq import heappop, heappush
from itertools import product
from typing import Any

from ladders.search.budget import Budget

MAX_LINKS = 600_000  # that one graph remembers; the built-in lexicons stay below it

Routes = dict[str, Collection[str]]
"""All the best ladders at once: each node but the end, start first, with the nodes that follow."""

Order = Callable[[str], Any] | None


class Links(dict[str, tuple[str, ...]]):
    """A graph: maps each node to those one step on, which a subclass finds when first asked."""

    one_way = False
    stride = 200  # nodes to expand between looks at the clock
    _size = 0

    def find(self, node: str) -> tuple[str, ...]:
        raise NotImplementedError

    def backward(self) -> "Links":
        return self

    def __missing__(self, node: str) -> tuple[str, ...]:
        found = self.find(node)
        self._size += len(found) + 1
        if self._size > MAX_LINKS:  # harmless to a search under way, which finds them again
            self.clear()
            self._size = 0
        self[node] = found
        return found


def _expand(links: Links, nodes: AbstractSet[str], budget: Budget) -> set[str]:
    budget.check()
    reached: set[str] = set()
    if len(nodes) <= links.stride:
        reached.update(*map(links.__getitem__, nodes))
        return reached
    queue = list(nodes)
    for at in range(0, len(queue), links.stride):
        reached.update(*map(links.__getitem__, queue[at : at + links.stride]))
        budget.check()
    return reached


def _grow(links: Links, layers: list[set[str]], closed: AbstractSet[str], budget: Budget) -> None:
    reached = _expand(links, layers[-1], budget)
    # Where every step can be taken back, it leads at most one layer back.
    reached.difference_update(closed, *(layers if links.one_way else layers[-2:]))
    layers.append(reached)


def layers_from(
    links: Links, node: str, closed: AbstractSet[str], budget: Budget
) -> Iterator[set[str]]:
    """The node itself, then the nodes one step away, two steps away, and so on."""
    layers = [{node}]
    while layers[-1]:
        yield layers[-1]
        _grow(links, layers, closed, budget)


def shortest_routes(
    links: Links, start: str, end: str, closed: AbstractSet[str], budget: Budget
) -> Routes | None:
    """Search from both ends, always on the side with fewer nodes, until the two meet.

    The ends need not be in the graph, and must be more than one step apart.
    """
    back = links.backward()
    ahead, behind = [{start}], [{end}]
    _grow(links, ahead, closed, budget)
    _grow(back, behind, closed, budget)
    while not (middle := ahead[-1] & behind[-1]):
        if not ahead[-1] or not behind[-1]:
            return None
        if len(ahead[-1]) <= len(behind[-1]):
            _grow(links, ahead, closed, budget)
        else:
            _grow(back, behind, closed, budget)

    # Keep of the first half only what leads to the middle; all of the second leads to the end.
    layers = [middle]
    for layer in ahead[-2:0:-1]:
        layers.append(layer & _expand(back, layers[-1], budget))
    layers.reverse()
    layers += behind[-2:0:-1]

    routes: Routes = {}
    here = {start}
    for layer in layers:
        reached: set[str] = set()
        for node in here:
            routes[node] = onward = layer.intersection(links[node])
            reached |= onward
            budget.check()
        here = reached
    routes.update(dict.fromkeys(here, (end,)))
    return routes


def straight_routes(
    nodes: Container[str], start: str, end: str, closed: AbstractSet[str]
) -> Routes | None:
    """The ladders without a detour. Only the 2^distance mixtures of the two ends can be on them.

    A mixture's place in the list has a bit set for each letter that it takes from the end.
    """
    choices = [(old,) if old == new else (old, new) for old, new in zip(start, end, strict=True)]
    mixtures = list(map("".join, product(*choices)))
    bits = [1 << shift for shift in range(len(mixtures).bit_length() - 1)]
    leading_on: list[str | None] = [None] * (len(mixtures) - 1) + [end]
    backwards: Routes = {}
    for place in reversed(range(len(mixtures) - 1)):
        node = mixtures[place]
        if node == start or (node in nodes and node not in closed):
            onward = [other for bit in bits if (other := leading_on[place | bit])]
            if onward:
                leading_on[place], backwards[node] = node, onward
    return dict(reversed(backwards.items())) if start in backwards else None


def cheapest_routes(
    links: Links,
    start: str,
    end: str,
    closed: AbstractSet[str],
    cost: Callable[[str], int],
    budget: Budget,
) -> Routes | None:
    """The ladders whose rungs cost least and, among those, have the fewest steps.

    Dijkstra's search from the end. The ends must be more than one step apart.
    """
    back, first_rungs = links.backward(), set(links[start])
    left = {end: (0, 0)}  # the cost and the steps that remain after each node
    through: dict[str, tuple[int, int]] = {}  # the same, with the step onto the node
    queue = [((0, 0), end)]
    while queue:
        price, node = heappop(queue)
        if start in left and price > left[start]:
            break
        budget.check()
        through[node] = price
        if node in first_rungs:
            left.setdefault(start, price)
        for earlier in back[node]:
            if earlier not in left and earlier not in closed and earlier != start:
                left[earlier] = price
                heappush(queue, ((price[0] + cost(earlier), price[1] + 1), earlier))
    if start not in left:
        return None

    routes: Routes = {}
    here = {start}
    while end not in here:
        for node in here:
            budget.check()
            onward = [other for other in links[node] if through.get(other) == left[node]]
            routes[node] = onward if left[node][1] else (end,)
        here = {other for node in here for other in routes[node]}
    return routes


def count_ladders(routes: Routes, start: str, end: str) -> int:
    ways = {end: 1}
    for node in reversed(routes):
        ways[node] = sum(map(ways.__getitem__, routes[node]))
    return ways[start]


def first_ladders(routes: Routes, start: str, limit: int, order: Order) -> list[list[str]]:
    """The first ladders in alphabetical order. Every node leads to the end, so none is wasted."""
    ladders: list[list[str]] = []
    waiting = [[start]]
    while waiting and len(ladders) < limit:
        ladder = waiting.pop()
        node = ladder[-1]
        while onward := routes.get(node):
            if len(onward) == 1:
                (node,) = onward
            else:
                *later, node = sorted(onward, key=order, reverse=True)
                waiting += [[*ladder, other] for other in later]
                del waiting[:-limit]
            ladder.append(node)
        ladders.append(ladder)
    return ladders


def best_ladder(
    routes: Routes, start: str, end: str, cost: Callable[[str], int], order: Order
) -> list[str]:
    """The ladder whose rungs cost least; of equals, the first in alphabetical order."""
    total = {end: 0}
    for node in reversed(routes):
        total[node] = cost(node) + min(map(total.__getitem__, routes[node]))
    ladder = [start]
    while ladder[-1] != end:
        ladder.append(min(sorted(routes[ladder[-1]], key=order), key=total.__getitem__))
    return ladder
