"""Perspective. A view is a 3×3 matrix from a page's points to a picture's pixels.

Points are arrays whose last axis is x, y. The functions take one view or a stack of them.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]


def view_through(points: Array, pixels: Array) -> Array:
    """The view that takes four points to four pixels."""
    x, y = np.moveaxis(np.broadcast_to(points, pixels.shape), -1, 0)
    u, v = np.moveaxis(pixels, -1, 0)
    one, zero = np.ones_like(u), np.zeros_like(u)
    for_u = np.stack([x, y, one, zero, zero, zero, -u * x, -u * y], -1)
    for_v = np.stack([zero, zero, zero, x, y, one, -v * x, -v * y], -1)
    known = np.concatenate([u, v], -1)[..., None]
    solved = np.linalg.solve(np.concatenate([for_u, for_v], -2), known)[..., 0]
    return np.concatenate([solved, one[..., :1]], -1).reshape(*u.shape[:-1], 3, 3)


def project(view: Array, points: Array) -> Array:
    mapped = points @ np.swapaxes(view[..., :2], -1, -2) + view[..., None, :, 2]
    pixels: Array = mapped[..., :2] / mapped[..., 2:]
    return pixels


def stretches(view: Array, points: Array) -> Array:
    """Pixels to a point at each of these, in the most and in the least stretched direction."""
    here = project(view, points)
    steps = [project(view, points + step) - here for step in np.eye(2)]
    return np.linalg.svd(np.stack(steps, -1), compute_uv=False)


def is_clockwise(corners: Array) -> Array:
    """Whether four corners go round a convex shape, clockwise as on a screen."""
    side = np.roll(corners, -1, -2) - corners
    following = np.roll(side, -1, -2)
    turns = side[..., 0] * following[..., 1] - side[..., 1] * following[..., 0]
    return np.asarray((turns > 1).all(-1))


def sample(values: Array, pixels: Array) -> Array:
    """A picture's values at these places, and 0 outside it."""
    x, y = pixels[..., 0].astype(np.intp), pixels[..., 1].astype(np.intp)
    height, width = values.shape
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    return np.where(inside, values[y.clip(0, height - 1), x.clip(0, width - 1)], 0).astype("f4")


def flattened(
    picture: Image.Image, view: Array, size: tuple[float, float], scale: float, outside: int = 0
) -> Image.Image:
    """What the view shows, from straight above, with `scale` pixels to a point."""
    matrix = view @ np.diag([1 / scale, 1 / scale, 1])
    return picture.transform(
        (round(size[0] * scale), round(size[1] * scale)),
        Image.Transform.PERSPECTIVE,
        (matrix / matrix[2, 2]).ravel()[:8].tolist(),
        Image.Resampling.BILINEAR,
        fillcolor=outside,
    )
