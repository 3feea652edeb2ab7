"""Guessing how a page lies in a picture, from the spots that may be its corner marks."""

from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np
from PIL import Image, ImageFilter

from classroom.display.page_layout import MARK_DIAMETER, PageLayout
from classroom.scans.pages.box_lines import line_points
from classroom.scans.pages.codes import Code
from classroom.scans.pages.geometry import (
    Array,
    is_clockwise,
    project,
    sample,
    stretches,
    view_through,
)
from classroom.scans.pages.marks import Spots

_MOST_VIEWS = 8
_CODE_SLACK = 22  # points by which curled paper may move a code


def by_four_marks(spots: Spots, layout: PageLayout, codes: Sequence[Code]) -> list[Array]:
    chosen = _choices(spots, 4)
    chosen = chosen[is_clockwise(spots.centres[chosen])]
    views = view_through(np.array(layout.marks), spots.centres[chosen])
    oddness = _oddness(views, layout, spots.diameters[chosen], [0, 1, 2, 3])
    oddness[_code_distance(views, layout, codes) > _CODE_SLACK] = np.inf
    return [views[at] for at in np.argsort(oddness)[:_MOST_VIEWS] if oddness[at] < 1]


def by_three_marks(
    ink: Image.Image, spots: Spots, layout: PageLayout, codes: Sequence[Code]
) -> Iterator[Array]:
    """For a page with a corner torn off, covered, or outside the picture."""
    chosen, guesses = _choices(spots, 3), []
    # The smaller a mark looks, the further away it is. In space, the corners are a rectangle's.
    distances = spots.diameters[chosen] ** (-2 / 3) * (1, -1, 1)
    fourth = (spots.centres[chosen] * distances[..., None]).sum(1)
    fourth /= distances.sum(1, keepdims=True).clip(1e-3)
    for missing in range(4):
        seen = [(missing + step) % 4 for step in (1, 2, 3)]
        corners = np.empty((len(chosen), 4, 2))
        corners[:, seen] = spots.centres[chosen]
        corners[:, missing] = fourth
        possible = is_clockwise(corners)
        corners = corners[possible]
        views = view_through(np.array(layout.marks), corners)
        oddness = _oddness(views, layout, spots.diameters[chosen[possible]], seen)
        oddness[_code_distance(views, layout, codes) > 4 * _CODE_SLACK] = np.inf
        guesses += [(oddness[at], missing, corners[at]) for at in np.flatnonzero(oddness < 1.3)]
    for _odd, missing, corners in sorted(guesses, key=lambda guess: guess[0])[:_MOST_VIEWS]:
        yield from _with_best_corner(ink, layout, codes, corners, missing)


def _choices(spots: Spots, count: int) -> Array:
    return np.array(list(permutations(range(len(spots.centres)), count)), int).reshape(-1, count)


def _oddness(views: Array, layout: PageLayout, diameters: Array, seen: list[int]) -> Array:
    """Below 1 where the spots have the size of marks, and the page is not too foreshortened."""
    most, least = np.moveaxis(stretches(views, np.array(layout.marks)[seen]), -1, 0)
    wrong_size = abs(np.log(diameters / (MARK_DIAMETER * np.sqrt(most * least)))) / 0.28
    return np.asarray(np.maximum(wrong_size, np.log(most / least) / 0.7).max(-1))


def _code_distance(views: Array, layout: PageLayout, codes: Sequence[Code]) -> Array:
    """How many points the nearest of these codes is from where it was printed."""
    if not codes:
        return np.zeros(len(views))
    areas = np.array([layout.code_area(code.side) for code in codes])
    seen = project(np.linalg.inv(views), np.array([code.centre for code in codes]))
    return np.asarray(np.linalg.norm(seen - areas[:, :2] - areas[:, 2:] / 2, axis=-1).min(-1))


def _with_best_corner(
    ink: Image.Image, layout: PageLayout, codes: Sequence[Code], corners: Array, missing: int
) -> Iterator[Array]:
    """Move the unseen corner about, for the places at which the printed lines lie on lines."""
    marks = np.array(layout.marks)
    zoom = float(np.linalg.norm(corners[2] - corners[0]) / np.linalg.norm(marks[2] - marks[0]))
    step = max(1, round(zoom))
    small = ink.reduce(step)
    near, far = (small.filter(ImageFilter.GaussianBlur(r * zoom / step)) for r in (1.5, 6))
    ridges = (np.asarray(near, np.int16) - np.asarray(far)).clip(-25, 25)
    points = line_points(layout)
    points = points[:: max(1, len(points) // 300) | 1]
    strips = np.array(
        [
            (x + width * across, y + height * down)
            for x, y, width, height in map(layout.code_area, (0, 1))
            for across in (0.2, 0.8)
            for down in (0.05, 0.35, 0.65, 0.95)
        ]
    )
    shifts = np.mgrid[-140:141:4, -140:141:4].reshape(2, -1).T
    tried = np.repeat(corners[None], len(shifts), 0)
    tried[:, missing] += shifts * zoom
    possible = is_clockwise(tried)
    views, shifts = view_through(marks, tried[possible]), shifts[possible]
    possible = _code_distance(views, layout, codes) < _CODE_SLACK
    views, shifts = views[possible], shifts[possible]
    scores = sample(ridges, project(views, points) / step).mean(-1)
    scores += sample(np.asarray(far), project(views, strips) / step).mean(-1) / 10
    for _peak in range(8):
        if len(scores) and scores.max() > 0:
            yield views[scores.argmax()]
            scores[np.hypot(*(shifts - shifts[scores.argmax()]).T) < 14] = 0
