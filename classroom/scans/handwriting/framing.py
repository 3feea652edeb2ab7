"""Turns a box's image into what the model sees. Training uses this very code."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Box = NDArray[np.uint8]

HEIGHT, WIDTH = 32, 40
MARGIN = 8  # of a box's image, around the printed box
# Ink fainter than this is not strengthened further, or the paper's grain would become writing.
_FAINTEST = 60
_LEAST_WINDOW = 26
_ROOM = 1.35
_MOST_SQUEEZE = 1.5


def framed(box: Box) -> Box:
    """The writing, centred and brought to one size and strength, with some room around it."""
    ink = _without_lines(box)
    inside = ink[MARGIN + 2 : -MARGIN - 2, MARGIN + 2 : -MARGIN - 2]
    peak = max(int(inside.max()), _FAINTEST)
    strokes = np.maximum(inside - peak // 4, 0)
    y, height = _extent(strokes.sum(axis=1))
    x, width = _extent(strokes.sum(axis=0))
    shape = WIDTH / HEIGHT
    height = max(height * _ROOM, width * _ROOM / shape / _MOST_SQUEEZE, _LEAST_WINDOW)
    width = max(width * _ROOM, height * shape)
    x, y = x + MARGIN + 2, y + MARGIN + 2
    window = (
        round(x - width / 2),
        round(y - height / 2),
        round(x + width / 2),
        round(y + height / 2),
    )
    small = Image.fromarray(box).crop(window).resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR)
    return np.array(np.minimum(np.asarray(small) * np.float32(255 / peak), 255), np.uint8)


def _without_lines(box: Box) -> NDArray[np.int16]:
    """Takes out rulings and box lines, which fill nearly a whole row or column."""
    ink = box.astype(np.int16)
    ink -= np.sort(ink[:, MARGIN:-MARGIN:4], axis=1)[:, 1:2]
    ink -= np.maximum(np.sort(ink[MARGIN:-MARGIN:4], axis=0)[1:2], 0)
    return ink


def _extent(profile: NDArray[np.int64]) -> tuple[float, float]:
    """The middle and length of the stretch that holds nearly all the ink."""
    running = profile.cumsum()
    if not running[-1]:
        return len(profile) / 2, len(profile)
    first, last = running.searchsorted((running[-1] * 0.005, running[-1] * 0.995)).tolist()
    return (first + last + 1) / 2, last - first + 1
