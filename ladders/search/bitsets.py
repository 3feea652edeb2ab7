"""The fast search, for two words of one group. A set of words is an integer, a bit for each.

Joining a word's neighbours to a layer is then a single `|`. Each word also knows the words within
two steps, so one pass over a layer yields the next two, and the widest layers are never walked.
"""

from collections import deque
from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from sys import getsizeof
from threading import Lock

from ladders.search.paths import Routes

MAX_BYTES = 32_000_000  # for all the groups of a process; the oldest go first

_BITS = [0]  # _BITS[n].bit_length() == n

Meeting = tuple[list[int], int, list[int]]
"""The layers from the start, the middle that lies just beyond them, the layers from the end."""


class WordGroup:
    """A connected component of the word graph, as bit sets. Its words are numbered from 1."""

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


class GroupCache:
    """Keeps the groups of all lexicons within `MAX_BYTES`, by forgetting the oldest."""

    def __init__(self) -> None:
        self.lock = Lock()  # held while a group is made and added
        self.bytes = 0
        self._entries: deque[tuple[WordGroup, dict[str, WordGroup]]] = deque()

    def add(self, group: WordGroup, by_node: dict[str, WordGroup]) -> None:
        """Enter the group in `by_node` under each of its words, until it is forgotten."""
        by_node.update(dict.fromkeys(group.numbers, group))
        self._entries.append((group, by_node))
        self.bytes += group.bytes
        while self.bytes > MAX_BYTES:
            oldest, owner = self._entries.popleft()
            self.bytes -= oldest.bytes
            for node in oldest.numbers:
                del owner[node]


group_cache = GroupCache()
