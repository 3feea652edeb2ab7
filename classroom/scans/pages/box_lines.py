"""Following the printed lines, which tell where each box really is on paper that is not flat.

They also prove that a page has been found: under a wrong guess, they are not where they should be.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from classroom.display.page_layout import PageLayout, Rectangle, RungLayout
from classroom.scans.pages.geometry import Array, flattened, sample

_SCALE = 2  # pixels to a point
# In points.
_SHIFTS = np.arange(-13, 13.1, 1 / _SCALE)
_BESIDE = 2.5  # from a line to bare paper
_BEND = 170  # the distance over which paper bends
_SLACK = 2.0  # how far a box may be from where its neighbours put it
_FAINTEST_LINE = 9
_ALONG = np.linspace(0.14, 0.86, 14)


@dataclass(frozen=True)
class BoxPlaces:
    """For each rung: how far each of its boxes is from its place, in points."""

    shifts: dict[RungLayout, Array]
    aligned: frozenset[RungLayout]
    share_found: float


def line_points(layout: PageLayout) -> Array:
    """Some points on the printed lines."""
    points = []
    for rung in layout.rungs:
        for x, y, width, height in _parts(rung):
            points.append((x + width / 4, y + height))
            if rung.boxes:
                points += [
                    (x + 0.75 * width, y),
                    (x, y + height / 4),
                    (x + width, y + height * 0.75),
                ]
    return np.array(points)


def _parts(rung: RungLayout) -> list[Rectangle]:
    """A rung's boxes, or pieces of a writing line."""
    x, y, width, height = rung.area
    return rung.box_areas() or [(x + width * at / 5, y, width / 5, height) for at in range(5)]


def locate_boxes(ink: Image.Image, view: Array, layout: PageLayout) -> BoxPlaces:
    flat = np.asarray(flattened(ink, view, layout.size, _SCALE))
    parts = [_parts(rung) for rung in layout.rungs]
    counts = [len(each) for each in parts]
    areas = np.concatenate(parts)
    is_box = np.repeat([bool(rung.boxes) for rung in layout.rungs], counts)
    centres, marks = areas[:, :2] + areas[:, 2:] / 2, np.array(layout.marks)

    left, right = _line_strengths(flat.T, areas[:, [1, 0, 3, 2]])
    top, bottom = _line_strengths(flat, areas)
    across = _both(left, right) * is_box[:, None]
    down = np.where(is_box[:, None], _both(top, bottom), bottom)
    # Further than this, the lines of the next box would do as well.
    in_reach = abs(_SHIFTS) < 0.42 * areas[:, 3:]
    dx, has_sides = _follow(across * in_reach, centres, marks)
    dy, has_floor = _follow(down * in_reach, centres, marks)
    found = has_floor & (has_sides | ~is_box)

    ends = np.cumsum(counts)[:-1]
    seen = dict(zip(layout.rungs, np.split(found, ends), strict=True))
    aligned: set[RungLayout] = set()
    for ladder in layout.ladders:
        rungs = [seen[rung] for rung in ladder.rungs]
        # A ladder that is out by a whole box or rung has its lines, except along one edge.
        edges = (rungs[0], rungs[-1], [each[0] for each in rungs], [each[-1] for each in rungs])
        if all(np.mean(edge) >= 0.5 for edge in edges):
            aligned.update(rung for rung in ladder.rungs if seen[rung].all())
    shifts = np.split(np.stack([dx, dy], -1), ends)
    return BoxPlaces(dict(zip(layout.rungs, shifts, strict=True)), frozenset(aligned), found.mean())


def _line_strengths(flat: Array, areas: Array) -> tuple[Array, Array]:
    """How clear a line lies along the top, and along the bottom, of each area at each shift."""
    x, y, width, height = areas.T
    columns = x[:, None, None] + width[:, None, None] * _ALONG

    def along(line: Array) -> Array:
        def ink(offset: float) -> Array:
            rows = (line[:, None] + _SHIFTS + offset)[..., None]
            return sample(flat, np.stack(np.broadcast_arrays(columns, rows), -1) * _SCALE)

        return np.asarray((ink(0) - np.minimum(ink(-_BESIDE), ink(_BESIDE))).clip(0).mean(-1))

    return along(y), along(y + height)


def _both(first: Array, second: Array) -> Array:
    """A pupil's stroke may pass for one line, but hardly for two that are a box apart."""
    return np.asarray(np.minimum(np.sqrt(first * second), 2 * np.minimum(first, second)))


def _follow(strengths: Array, centres: Array, marks: Array) -> tuple[Array, Array]:
    """Each box's shift along one axis, and whether its lines are there.

    The shifts must form a smooth surface that is pinned at the marks.
    """
    best, clearness = _SHIFTS[strengths.argmax(1)], strengths.max(1)
    faintest = max(_FAINTEST_LINE, 0.18 * float(np.median(clearness)))
    places = np.concatenate([centres, marks])
    nearness = np.exp(-((places[:, None] - places) ** 2).sum(-1) / (2 * _BEND**2))
    wanted, trust = np.pad(best, (0, len(marks))), (clearness > faintest) * 1.0
    weights = trust
    for tolerance in (6, 3, 2, 1.5, 1.5):
        doubt = 0.02 / np.pad(weights + 1e-6, (0, len(marks)), constant_values=0.1)
        smooth = (nearness @ np.linalg.solve(nearness + np.diag(doubt), wanted))[: len(centres)]
        weights = trust / (1 + ((best - smooth) / tolerance) ** 2) ** 2
    near = strengths * (abs(_SHIFTS - smooth[:, None]) <= _SLACK)
    found = near.max(1) > faintest
    peak = (near - 0.6 * near.max(1, keepdims=True)).clip(0) + 1e-9
    return np.where(found, peak @ _SHIFTS / peak.sum(1), smooth), found
