"""Many ladders as one picture, in which they branch and rejoin.

Draw it with `{% include "site/route_picture.html" with picture=... %}` and css/route-picture.css.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from classroom.display.graph_layout import Edge, layers_of, neighbours, places_of

MAX_ROUTES = 50  # that are tried, the most used first
MAX_SIDE_BY_SIDE = 8
MAX_EXTRA_LAYERS = 8  # beyond the first route's, or one long way round would shrink all the rest
WORD_HEIGHT = 44
LETTER_WIDTH = 17
MARGIN = 16
THINNEST, THICKEST = 3, 13


@dataclass(frozen=True)
class Route:
    words: tuple[str, ...]
    uses: int


@dataclass(frozen=True)
class WordBox:
    """A word in the picture, placed by its centre."""

    word: str
    x: int
    y: int
    uses: int
    is_end: bool  # or start
    on_first_route: bool


@dataclass(frozen=True)
class RouteLine:
    """The line between two words in the picture."""

    before: str
    word: str
    path: str
    thickness: int
    on_first_route: bool


@dataclass(frozen=True)
class RoutePicture:
    width: int
    height: int
    word_width: int
    stops: list[WordBox]
    links: list[RouteLine]
    routes: list[Route]  # those that are drawn, the most used first
    left_out: int  # how many different routes found no room

    @property
    def word_left(self) -> int:
        return -self.word_width // 2

    @property
    def word_right(self) -> int:
        return self.word_width // 2

    @property
    def shows_uses(self) -> bool:
        return self.routes[0].uses > 1


@dataclass
class _RouteGraph:
    """Routes joined at the words that they share. A node is an index into `words`."""

    words: list[str]
    uses: Counter[Edge]
    trails: list[list[int]]

    def joined_with(self, route: Route) -> "_RouteGraph":
        web = _RouteGraph(list(self.words), self.uses.copy(), list(self.trails))
        above = neighbours(self.uses)[0]
        trail: list[int] = []
        behind: set[int] = set()  # every node that leads to the end of the trail
        for word in route.words:
            # Two routes may take two words in opposite orders; one word is then drawn twice.
            alike = (n for n, other in enumerate(web.words) if other == word and n not in behind)
            node = next(alike, len(web.words))
            if node == len(web.words):
                web.words.append(word)
            if trail:
                web.uses[trail[-1], node] += route.uses
            trail.append(node)
            found = {node}
            while found:
                behind |= found
                found = {other for each in found for other in above[each]} - behind
        web.trails.append(trail)
        return web

    def fits(self, side_by_side: int) -> bool:
        layers = layers_of(len(self.words), self.uses)
        crowding = Counter(layers.values())
        passing = Counter(n for a, b in self.uses for n in range(layers[a] + 1, layers[b]))
        return len(crowding) <= len(self.trails[0]) + MAX_EXTRA_LAYERS and all(
            words + passing[layer] / 3 <= side_by_side for layer, words in crowding.items()
        )


def route_picture(
    ladders: Iterable[Sequence[str]],
    *,
    across: bool = False,
    side_by_side: int = MAX_SIDE_BY_SIDE,
) -> RoutePicture | None:
    """Lay out ladders downwards, or sideways with `across`. None if there is nothing to draw.

    A ladder that is given several times is drawn heavier. The most used one, or else the first,
    stands out and is always drawn; the others, while no row grows past `side_by_side` words.
    """
    counted = Counter(tuple(ladder) for ladder in ladders if len(ladder) > 1)
    web, routes = _RouteGraph([], Counter(), []), list[Route]()
    for words, uses in counted.most_common(MAX_ROUTES):
        route = Route(words, uses)
        wider = web.joined_with(route)
        if not routes or wider.fits(side_by_side):
            web = wider
            routes.append(route)
    return _drawn(web, routes, len(counted) - len(routes), across) if routes else None


def _drawn(web: _RouteGraph, routes: list[Route], left_out: int, across: bool) -> RoutePicture:
    word_width = LETTER_WIDTH * max(map(len, web.words)) + 34
    length, breadth = (word_width, WORD_HEIGHT) if across else (WORD_HEIGHT, word_width)
    pitch = length + (56 if across else 42)
    layers = layers_of(len(web.words), web.uses)
    sideways, lanes = places_of(layers, web.uses, node_room=breadth + 32, lane_room=26)
    everything = [*sideways.values(), *(place for lane in lanes.values() for place in lane)]
    least = min(everything) - breadth / 2 - MARGIN

    def point(layer: int, place: float, ahead: float = 0) -> tuple[int, int]:
        along, aside = round(MARGIN + length / 2 + layer * pitch + ahead), round(place - least)
        return (along, aside) if across else (aside, along)

    def path(edge: Edge) -> str:
        """The line's SVG path: straight behind each word, and curved only between the layers."""
        places = [sideways[edge[0]], *lanes[edge], sideways[edge[1]]]
        parts = ["M{} {}".format(*point(layers[edge[0]], places[0]))]
        for layer, (here, there) in enumerate(pairwise(places), layers[edge[0]]):
            bend = [(here, pitch / 2), (there, pitch / 2), (there, pitch - length / 2 + 4)]
            parts.append("L{} {}C".format(*point(layer, here, length / 2 - 4)))
            parts += ["{} {}".format(*point(layer, place, ahead)) for place, ahead in bend]
        return " ".join([*parts, "L{} {}".format(*point(layers[edge[1]], places[-1]))])

    visits: Counter[int] = Counter()
    for route, trail in zip(routes, web.trails, strict=True):
        visits.update(dict.fromkeys(trail, route.uses))
    ends = {trail[at] for trail in web.trails for at in (0, -1)}
    first, most = web.trails[0], max(web.uses.values())
    stops = [
        WordBox(word, *point(layers[n], sideways[n]), visits[n], n in ends, n in first)
        for n, word in enumerate(web.words)
    ]
    links = [
        RouteLine(
            before=web.words[edge[0]],
            word=web.words[edge[1]],
            path=path(edge),
            thickness=THINNEST + round((THICKEST - THINNEST) * (uses - 1) / max(most - 1, 4)),
            on_first_route=edge in pairwise(first),
        )
        for edge, uses in web.uses.items()
    ]
    links.sort(key=lambda link: link.on_first_route)  # drawn last, so on top
    far_side = max(everything) + breadth / 2 + MARGIN
    width, height = point(max(layers.values()), far_side, length / 2 + MARGIN)
    return RoutePicture(width, height, word_width, stops, links, routes, left_out)
