"""The way between two given words that leaves a teacher the fewest clues to write."""

import heapq
from dataclasses import replace

from ladders.generate.clues import ClueWalker
from ladders.generate.variations import shortest_walk, steps_from
from ladders.generate.walker import MAX_STEPS, ChainLink
from ladders.rules import Rules, familiar_first

_UNCLUED, _UNFAMILIAR = 8, 3  # in steps
_MOST_VISITS = 4_000


class _WiderWalker(ClueWalker):
    """It may also take common words, and words that have no clue."""

    def narrowed(self, rules: Rules) -> Rules:
        return replace(familiar_first(rules)[0], allow_blocked=False, allowed=())

    def admits(self, word: str) -> bool:
        return not self.rules.is_sensitive(word)

    def word_cost(self, word: str) -> float:
        is_unfamiliar = self.rules.level_of(word) == "common"
        return 1 if super().admits(word) else 1 + _UNCLUED + _UNFAMILIAR * is_unfamiliar


def clued_route(rules: Rules, start: str, end: str) -> list[str] | None:
    """Through clued words if a way of up to `MAX_STEPS` allows, else through few others."""
    route = shortest_walk(ClueWalker(rules), start, end)
    if route and len(route) - 1 <= MAX_STEPS:
        return route
    walker, goal = _WiderWalker(rules), ChainLink(rules.node(end), end)
    queue: list[tuple[float, list[ChainLink]]] = [(0, [ChainLink(rules.node(start), start)])]
    visited: set[str] = set()
    while queue and len(visited) < _MOST_VISITS:
        cost, path = heapq.heappop(queue)
        if path[-1].node == goal.node:
            return [link.word for link in path]
        if path[-1].node in visited or len(path) > MAX_STEPS:
            continue
        visited.add(path[-1].node)
        for link in steps_from(walker, path[-1], goal):
            if link.node not in visited and walker.may_join(path, link):
                price = 0 if link.node == goal.node else walker.word_cost(link.word)
                heapq.heappush(queue, (cost + price, [*path, link.bare()]))
    return None
