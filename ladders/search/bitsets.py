"""The fast search, for two words of one group. A set of words is an integer, a bit for each.

Joining a word's neighbours to a layer is then a single `|`. Each word also knows the words within
two steps, so one pass over a layer yields the next two, and the widest layers are never walked.
"""

from collections import deque
from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from sys import getsizeof
from threading import Lock

from ladders.search.graph import Budget
from ladders.search.paths import Routes
from ladders.search.word_index import Stock

MAX_GROUP = 12_000  # memory grows with the square of this
MAX_GROUP_LINKS = 150_000
_SMALL_GROUP = 100
MAX_BYTES = 32_000_000  # for all the groups of a process; the oldest go first

_lock = Lock()
_held: deque[tuple["Group", dict[str, "Group"]]] = deque()
_held_bytes = 0
_BITS = [0]  # _BITS[n].bit_length() == n

Meeting = tuple[list[int], int, list[int]]
"""The layers from the start, the middle that lies just beyond them, the layers from the end."""


class Group:
    """Words that ladders join, numbered from 1."""

    def __init__(self, links: dict[str, set[str]]) -> None:
        self.nodes = ["", *links]
        self.numbers = numbers = {node: number for number, node in enumerate(links, 1)}
        _BITS.extend(1 << shift for shift in range(len(_BITS) - 1, len(links)))
        numbered = [[numbers[other] for other in others] for others in links.values()]
        self.one_step = [0, *(_union(_BITS, others) for others in numbered)]
        self.two_steps = [0, *(_union(self.one_step, others) for others in numbered)]
        self.bytes = sum(map(getsizeof, self.one_step + self.two_steps)) + 150 * len(self.nodes)

    def meet(self, start: str, end: str, closed: AbstractSet[str]) -> Meeting | None:
        """Search from two different words of this group, on the smaller side, until they meet."""
        bits, one_step, two_steps, numbers = _BITS, self.one_step, self.two_steps, self.numbers
        first, last = numbers[start], numbers[end]
        shut = 0
        if closed:
            shut = _union(bits, map(numbers.__getitem__, numbers.keys() & closed - {start, end}))
        # `near` is the side about to grow, `far` the other.
        ahead = near = [bits[first]]
        behind = far = [bits[last]]
        near_seen, far_seen = near[0] | shut, far[0] | shut
        near_size = far_size = 1
        while True:
            layer, next_layer, layer_after = near[-1], 0, 0
            while layer:
                number = layer.bit_length()
                layer ^= bits[number]
                next_layer |= one_step[number]
                layer_after |= two_steps[number]
            # Two steps at once might pass through a closed word.
            for reached in (next_layer,) if shut else (next_layer, layer_after):
                layer = near_seen
                near_seen |= reached
                layer ^= near_seen
                if middle := layer & far[-1]:
                    far.pop()
                    return ahead, middle, behind
                near.append(layer)
            near_size = layer.bit_count()
            if not near_size:
                return None
            if near_size > far_size:
                near, near_seen, near_size, far, far_seen, far_size = (
                    far, far_seen, far_size, near, near_seen, near_size,
                )  # fmt: skip

    def ladders(self, meeting: Meeting, limit: int) -> list[list[str]] | None:
        """Every shortest ladder, in no order; None if there are more than `limit`."""
        ahead, middle, behind = meeting
        to_start, to_end = ahead[::-1], behind[::-1]
        ladders: list[list[str]] = []
        while middle:
            number = middle.bit_length()
            middle ^= _BITS[number]
            heads, tails = self._walk(number, to_start, limit), self._walk(number, to_end, limit)
            if len(ladders) + len(heads) * len(tails) > limit:
                return None
            for head in heads:
                head = head[:0:-1]
                for tail in tails:
                    ladders.append(head + tail)
        return ladders

    def _walk(self, number: int, layers: list[int], limit: int) -> list[list[str]]:
        """The ways from a word through the layers, until there are more than `limit`."""
        bits, one_step, nodes = _BITS, self.one_step, self.nodes
        ways: list[list[str]] = []
        waiting = [(number, [nodes[number]])]
        while waiting and len(ways) <= limit:
            number, way = waiting.pop()
            for layer in layers[len(way) - 1 :]:
                reached = one_step[number] & layer
                number = reached.bit_length()
                while reached != bits[number]:
                    reached ^= bits[number]
                    waiting.append((number, [*way, nodes[number]]))
                    number = reached.bit_length()
                way.append(nodes[number])
            ways.append(way)
        return ways

    def routes(self, meeting: Meeting) -> Routes:
        ahead, middle, behind = meeting
        bits, one_step, nodes = _BITS, self.one_step, self.nodes
        layers = [middle]
        for earlier in reversed(ahead):
            layer, reached = layers[-1], 0
            while layer:
                number = layer.bit_length()
                layer ^= bits[number]
                reached |= one_step[number]
            layers.append(reached & earlier)
        here = [layers.pop().bit_length()]
        routes: Routes = {}
        for layer in reversed(behind + layers):
            following = []
            for number in here:
                if nodes[number] not in routes:
                    onward: list[str] = []
                    routes[nodes[number]] = onward
                    reached = one_step[number] & layer
                    while reached:
                        other = reached.bit_length()
                        reached ^= bits[other]
                        onward.append(nodes[other])
                        following.append(other)
            here = following
        return routes


def _union(masks: list[int], numbers: Iterable[int]) -> int:
    union = 0
    for number in numbers:
        union |= masks[number]
    return union


def group_of(stock: Stock, node: str, budget: Budget) -> Group | None:
    """The group around a word of the stock, or None where it is too large to be worth it."""
    global _held_bytes
    group = stock.groups.get(node)
    if group or not stock.groupable:
        return group
    if stock.searches_before_grouping > 0:
        stock.searches_before_grouping -= 1
        return None
    with _lock:
        if node in stock.groups:
            return stock.groups[node]
        links = _explore(stock, node, budget)
        if links is None:
            stock.groupable = False
            return None
        group = Group(links)
        if len(links) > _SMALL_GROUP:
            stock.drop_index()
        stock.groups.update(dict.fromkeys(links, group))
        _held.append((group, stock.groups))
        _held_bytes += group.bytes
        while _held_bytes > MAX_BYTES:
            oldest, groups = _held.popleft()
            _held_bytes -= oldest.bytes
            for member in oldest.numbers:
                del groups[member]
        return group


def _explore(stock: Stock, node: str, budget: Budget) -> dict[str, set[str]] | None:
    """Breadth first, so that neighbours get near numbers and the integers stay short."""
    links: dict[str, set[str]] = {}
    layer, size = {stock.nodes[node]}, 0
    while layer:
        if len(links) > _SMALL_GROUP:
            stock.index()
        for node in layer:
            budget.check()
            others = links[node] = stock.changes(node)
            others.discard(node)
            size += len(others)
            if len(links) > MAX_GROUP or size > MAX_GROUP_LINKS:
                return None
        layer = set().union(*map(links.__getitem__, layer)).difference(links)
    return links
