"""Statistics of the word graph: neighbours, farthest words, groups and the longest ladders."""

from collections import defaultdict
from collections.abc import Collection
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, replace

from ladders.generate.puzzles import Puzzle, puzzle_from, require_count, require_length
from ladders.rules import Rules
from ladders.search.budget import Budget, sweep_budget
from ladders.search.graph import graph_for
from ladders.search.paths import Links, layers_from
from ladders.search.routes import most_familiar, shortest
from ladders.solving import read_word
from ladders.words import alphabetical


@dataclass(frozen=True)
class Farthest:
    """The words that lie the most steps from a given one."""

    steps: int
    words: list[str]
    reachable: int  # not counting the word itself


@dataclass(frozen=True)
class Stats:
    """The figures of one length's graph. `pairs` are words one step apart."""

    words: int
    pairs: int
    groups: int  # an aloof word is a group of its own
    aloof: int


def neighbours(rules: Rules, word: str) -> list[str]:
    nodes = set(graph_for(rules)[read_word(rules, word)]) - rules.avoided_nodes()
    return sorted(map(rules.word_at, nodes), key=alphabetical)


def farthest(rules: Rules, word: str) -> Farthest:
    budget = Budget()
    _, *layers = layers_from(
        graph_for(rules), read_word(rules, word), rules.avoided_nodes(), budget
    )
    words = sorted(map(rules.word_at, layers[-1] if layers else ()), key=alphabetical)
    return Farthest(len(layers), words, sum(map(len, layers)))


def stats(rules: Rules, length: int) -> Stats:
    """The graph of one length, by changes of one letter alone."""
    require_length(length)
    nodes = list(graph_for(rules).index(length).nodes.keys() - rules.avoided_nodes())
    pairs, groups = _connect(nodes, length, None)
    return Stats(len(nodes), pairs, len(groups), sum(len(group) == 1 for group in groups))


def _connect(
    nodes: list[str], length: int, budget: Budget | None
) -> tuple[int, Collection[list[str]]]:
    """The number of neighbour pairs, and the groups, without listing a single pair."""
    leader = list(range(len(nodes)))

    def leader_of(number: int) -> int:
        while leader[number] != number:
            leader[number] = leader[leader[number]]
            number = leader[number]
        return number

    pairs = 0
    for place in range(length):
        firsts: dict[str, int] = {}
        joined = [0] * len(nodes)
        for number, node in enumerate(nodes):
            if budget and not number % 4096:
                budget.check()
            first = firsts.setdefault(node[:place] + node[place + 1 :], number)
            if first != number:
                joined[first] += 1
                pairs += joined[first]
                leader[leader_of(number)] = leader_of(first)
    groups = defaultdict(list)
    for number, node in enumerate(nodes):
        groups[leader_of(number)].append(node)
    return pairs, groups.values()


def hardest(rules: Rules, length: int, count: int = 10) -> list[Puzzle]:
    """The longest ladders by changes of one letter, longest first, with no sensitive word.

    Each starts on a different word, and ends on the word that lies farthest from it.
    """
    require_length(length)
    require_count(count)
    budget = sweep_budget(rules)
    rules = replace(rules, moves=())
    graph = graph_for(rules)
    index = graph.index(length)
    closed = rules.avoided_nodes() | index.sensitive
    _, groups = _connect(list(index.nodes.keys() - closed), length, budget)
    found: dict[tuple[str, str], int] = {}
    for group in sorted(groups, key=lambda group: (-len(group), min(group))):
        _measure_group(graph, sorted(group), closed, found, count, budget)
    pairs = sorted(found, key=lambda pair: (-found[pair], pair))[:count]
    return [_puzzle(rules, start, end, closed, budget) for start, end in pairs]


def hardest_from(rules: Rules, word: str, count: int = 10) -> list[Puzzle]:
    """As `hardest`, but all from one word."""
    require_count(count)
    budget = Budget()
    rules = replace(rules, moves=())
    graph, start = graph_for(rules), read_word(rules, word)
    closed = rules.avoided_nodes() | graph.index(len(start)).sensitive
    _, *layers = layers_from(graph, start, closed, budget)
    ends = [end for layer in reversed(layers) for end in sorted(layer)]
    return [_puzzle(rules, start, end, closed, budget) for end in ends[:count]]


def _puzzle(rules: Rules, start: str, end: str, closed: AbstractSet[str], budget: Budget) -> Puzzle:
    routes = shortest(rules, start, end, closed, budget)
    assert routes, "both words are in one group"
    return puzzle_from([rules.word_at(node) for node in most_familiar(rules, routes, start, end)])


def _measure_group(
    links: Links,
    group: list[str],
    closed: AbstractSet[str],
    found: dict[tuple[str, str], int],
    count: int,
    budget: Budget,
) -> None:
    """Add the group's long ladders to `found`, searching from as few words as possible.

    No word's farthest lies beyond its way to a measured word plus that word's farthest. Words
    near the middle tighten this bound most, so the search takes turns between edge and middle.
    """
    at_most = dict.fromkeys(group, len(group) - 1)
    at_least = dict.fromkeys(group, 0)
    from_edge = True
    while len(group) > 1:
        to_beat = sorted(found.values())[-count] if len(found) >= count else 0
        at_most = {node: bound for node, bound in at_most.items() if bound > to_beat}
        if not at_most:
            return
        if from_edge:
            node = max(at_most, key=at_most.__getitem__)
        else:
            node = min(at_least, key=at_least.__getitem__)
        from_edge = not from_edge
        layers = list(layers_from(links, node, closed, budget))
        reach, far = len(layers) - 1, min(layers[-1])
        if reach > to_beat and (far, node) not in found:
            found[node, far] = reach
        at_most.pop(node, None)
        del at_least[node]
        for steps, layer in enumerate(layers):
            for other in layer & at_most.keys():
                at_most[other] = min(at_most[other], reach + steps)
            for other in layer & at_least.keys():
                at_least[other] = max(at_least[other], steps, reach - steps)
