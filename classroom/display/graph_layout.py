"""Laying out a graph without cycles in layers, with few crossings (Sugiyama's method)."""

from collections import defaultdict
from collections.abc import Collection
from graphlib import TopologicalSorter
from itertools import accumulate, combinations, count, pairwise
from statistics import fmean

Edge = tuple[int, int]
Rows = list[list[int]]
Neighbours = dict[int, list[int]]
SWEEPS = 8


def layers_of(node_count: int, edges: Collection[Edge]) -> dict[int, int]:
    """Each node's layer. Edges lead to later layers; a node with room stands in its middle."""
    above, below = neighbours(edges)
    order = list(TopologicalSorter({n: above[n] for n in range(node_count)}).static_order())
    earliest: dict[int, int] = {}
    for node in order:
        earliest[node] = max((earliest[other] + 1 for other in above[node]), default=0)
    last = max(earliest.values())
    latest: dict[int, int] = {}
    for node in reversed(order):
        latest[node] = min((latest[other] - 1 for other in below[node]), default=last)
    return {node: (earliest[node] + latest[node]) // 2 for node in range(node_count)}


def places_of(
    layers: dict[int, int], edges: Collection[Edge], *, node_room: float, lane_room: float
) -> tuple[dict[int, float], dict[Edge, list[float]]]:
    """How far to the side each node stands, and each edge runs in the layers that it skips."""
    rows: Rows = [[] for _ in range(max(layers.values()) + 1)]
    for node, layer in layers.items():
        rows[layer].append(node)
    spare_ids, lanes = count(len(layers)), dict[Edge, list[int]]()
    for a, b in edges:
        lanes[a, b] = []
        for layer in range(layers[a] + 1, layers[b]):
            lanes[a, b].append(next(spare_ids))
            rows[layer].append(lanes[a, b][-1])
    above, below = neighbours([hop for a, b in edges for hop in pairwise([a, *lanes[a, b], b])])
    rows = _untangled(rows, above, below)

    places = {node: 0.0 for row in rows for node in row}
    for _sweep in range(SWEEPS):
        for row in [*rows, *reversed(rows)]:
            wanted = [fmean(places[other] for other in above[n] + below[n]) for n in row]
            rooms = [node_room if node in layers else lane_room for node in row]
            places.update(zip(row, _spaced(wanted, rooms), strict=True))
    return (
        {node: places[node] for node in layers},
        {edge: [places[node] for node in lane] for edge, lane in lanes.items()},
    )


def neighbours(edges: Collection[Edge]) -> tuple[Neighbours, Neighbours]:
    """For each node, those that lead to it and those that it leads to."""
    above: Neighbours = defaultdict(list)
    below: Neighbours = defaultdict(list)
    for a, b in edges:
        above[b].append(a)
        below[a].append(b)
    return above, below


def _untangled(rows: Rows, above: Neighbours, below: Neighbours) -> Rows:
    """Sort each row by where its neighbours stand, down and up in turn, and keep the best."""
    best, fewest = [list(row) for row in rows], _crossings(rows, below)
    for sweep in range(SWEEPS):
        if not fewest:
            break
        ordered, pulling = (rows[::-1], below) if sweep % 2 else (rows, above)
        for settled, row in pairwise(ordered):
            pull = {n: fmean([settled.index(o) for o in pulling[n]] or [0]) for n in row}
            if sweep % 4 > 1:
                row.reverse()  # so that ties are tried both ways
            row.sort(key=pull.__getitem__)
        if (crossings := _crossings(rows, below)) < fewest:
            best, fewest = [list(row) for row in rows], crossings
    return best


def _crossings(rows: Rows, below: Neighbours) -> int:
    total = 0
    for row, next_row in pairwise(rows):
        hops = [(at, next_row.index(other)) for at, node in enumerate(row) for other in below[node]]
        total += sum((a - c) * (b - d) < 0 for (a, b), (c, d) in combinations(hops, 2))
    return total


def _spaced(wanted: list[float], rooms: list[float]) -> list[float]:
    """The nearest places that keep the nodes' order and room. Nodes that touch move as a block."""
    offsets = list(accumulate(((a + b) / 2 for a, b in pairwise(rooms)), initial=0.0))
    pools: list[list[float]] = []
    for place, offset in zip(wanted, offsets, strict=True):
        pools.append([place - offset])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    shifts = [fmean(pool) for pool in pools for _ in pool]
    return [shift + offset for shift, offset in zip(shifts, offsets, strict=True)]
