"""Searches under a game's rules, shared by the solver, the hints and the generators."""

from collections.abc import Callable
from collections.abc import Set as AbstractSet

from ladders.grades import ALL, EVERYDAY, LEVEL_BITS, SENSITIVE
from ladders.moves import is_step
from ladders.rules import Rules
from ladders.search.budget import Budget
from ladders.search.graph import graph_for
from ladders.search.paths import (
    Order,
    Routes,
    best_ladder,
    cheapest_routes,
    shortest_routes,
    straight_routes,
)
from ladders.words import MAX_LETTERS, MIN_LETTERS, alphabetical

UNFAMILIAR_COST = 4
_FEW_LADDERS = 200
_LONG_LIST = 5000
_STRANGENESS = (0, 1, 8, 32)  # by level


def shortest(
    rules: Rules, start: str, end: str, closed: AbstractSet[str], budget: Budget
) -> Routes | None:
    """All the shortest ladders that step on no `closed` node, by the fastest search that fits."""
    graph = graph_for(rules)
    index = graph.index(len(start))
    nodes = index.nodes
    if not rules.moves and start in nodes and end in nodes:
        group = index.group_of(start, budget)
        if group:
            meeting = group.meet(start, end, closed) if end in group.numbers else None
            return group.routes(meeting) if meeting else None
    if is_step(rules, start, end):
        return {start: (end,)}
    # In a long, dense list most pairs need no detour, and a wide search would never end.
    dense = not rules.lexicon.built_in and len(nodes) > _LONG_LIST and len(start) <= MAX_LETTERS
    by_letter = not rules.moves and not rules.graphemes
    if dense and by_letter and (routes := straight_routes(nodes, start, end, closed)):
        return routes
    return shortest_routes(graph, start, end, closed, budget)


def few_shortest(
    rules: Rules, start: str, end: str, closed: AbstractSet[str]
) -> list[list[str]] | None:
    """All the shortest ladders, in order, if they are few and their group is already made.

    This is the usual case, and faster than `shortest`, which has to answer where this gives None.
    """
    group = graph_for(rules).index(len(start)).groups.get(start)
    if rules.moves or group is None or end not in group.numbers:
        return None
    meeting = group.meet(start, end, closed)
    ladders = group.ladders(meeting, _FEW_LADDERS) if meeting else None
    if ladders and len(ladders) > 1:
        order = order_for(rules)
        ladders.sort(key=(lambda ladder: list(map(order, ladder))) if order else None)
    return ladders


def cheapest(
    rules: Rules, start: str, end: str, closed: AbstractSet[str], budget: Budget
) -> Routes | None:
    """The ladders that prefer everyday words, and hold no sensitive one unless all do."""
    if is_step(rules, start, end):
        return {start: (end,)}

    def cost(node: str) -> int:
        return 1 if grade_at(rules, node) <= EVERYDAY else UNFAMILIAR_COST

    polite = closed | sensitive_nodes(rules, start, end)
    routes = shortest(rules, start, end, polite, budget)
    if routes is None:
        polite = closed
    elif (
        not (rules.moves or rules.graphemes)
        and min(rules.word_table(len(start)).grades.values(), default=ALL) > EVERYDAY
    ):
        return routes  # every rung costs the same
    return cheapest_routes(graph_for(rules), start, end, polite, cost, budget)


def sensitive_nodes(rules: Rules, start: str, end: str) -> frozenset[str]:
    """The sensitive words that a ladder between these two might step on."""
    if rules.lexicon.built_in and rules.level != "all":
        return frozenset()
    graph = graph_for(rules)
    if "add" in rules.moves or "drop" in rules.moves or rules.graphemes:
        longest = min(MAX_LETTERS, max(len(start), len(end)) + 2)
        lengths = range(MIN_LETTERS, longest + 1)
        return frozenset().union(*(graph.index(size).sensitive for size in lengths)) - {start, end}
    return graph.index(len(start)).sensitive - {start, end}


def steps_of(routes: Routes) -> int:
    node, steps = next(iter(routes)), 0
    while node in routes:
        node, steps = next(iter(routes[node])), steps + 1
    return steps


def grade_at(rules: Rules, node: str) -> int:
    return rules.word_table(len(node)).grades.get(node, ALL)


def order_for(rules: Rules) -> Order:
    """The sort key that puts nodes in their words' alphabetical order."""
    if rules.graphemes:
        return rules.word_at
    return None if rules.fold_diacritics else alphabetical


def most_familiar(
    rules: Rules, routes: Routes, start: str, end: str, flaws: Callable[[str], int] | None = None
) -> list[str]:
    """Of equally short ladders, the one that a child knows best, counting each word's `flaws`."""

    def cost(node: str) -> int:
        grade = grade_at(rules, node)
        penalty = 10_000 if grade >= SENSITIVE else flaws(node) if flaws else 0
        return _STRANGENESS[grade & LEVEL_BITS] + penalty

    return best_ladder(routes, start, end, cost, order_for(rules))
