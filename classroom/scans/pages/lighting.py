"""Telling ink from paper, however grey or shadowed the paper is."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from classroom.scans.pages.geometry import Array

# Of the paper's brightness. What is darker, and smaller than a box, is a blot and not a shadow.
_DEEPEST_SHADOW = 0.62


def ink_of(grey: Image.Image, step: int, window: int, blots: int = 0) -> Image.Image:
    """How much darker each pixel is than its paper: 0 for paper, and 255 for black.

    The paper is judged in cells of `step` pixels. Whatever is narrower than `window` cells is ink,
    and so is what is very dark and narrower than `blots` cells.
    """
    cells = np.asarray(grey.reduce(step))
    paper = _closed(cells, window)
    if blots:
        paper = np.maximum(paper, (_closed(cells, blots) * _DEEPEST_SHADOW).astype(np.uint8))
    whole = (0, 0, grey.width / step, grey.height / step)
    smooth = Image.fromarray(paper).resize(grey.size, Image.Resampling.BILINEAR, whole)
    share = np.asarray(grey, np.float32)
    share /= np.maximum(np.asarray(smooth), 24)
    # The brightest grain sets the paper's level, so bare paper comes out a little dark.
    share *= -255 / np.clip(np.median(share[::7, ::7]), 0.8, 1)
    share += 255
    return Image.fromarray(share.clip(0, 255, out=share).astype(np.uint8))


def is_blank(grey: Image.Image, ink: Image.Image) -> bool:
    """Whether the paper is bare, but for specks, its edges and what shows through from the back."""
    step = max(1, max(grey.size) // 900)
    paper = _closed(np.asarray(grey.reduce(step)), 9)
    bright = np.percentile(paper, 90)
    # A desk is darker than the sheet, and the sheet's rim may be punched or stapled.
    on_paper = _spread(np.pad(paper > 0.85 * bright, 1), 101, np.minimum)[1:-1, 1:-1]
    if bright < 60 or on_paper.mean() < 0.04:
        return False
    height, width = paper.shape
    on_paper[height // 3 : -height // 3, width // 3 : -width // 3] = True  # even if in shadow
    return bool((np.asarray(ink.reduce(step))[on_paper] > 56).mean() < 0.0004)


def _closed(values: Array, window: int) -> Array:
    """Without the dark things that are narrower than the window. A shadow's edge stays sharp."""
    return _spread(_spread(values, window, np.maximum), window, np.minimum)


def _spread(values: Array, window: int, pick: Callable[[Array, Array], Array]) -> Array:
    """The extreme of the square around each pixel. `window` is odd."""
    values = np.pad(values, window // 2, mode="edge")
    covered = 1
    while covered < window:
        shift = min(covered, window - covered)
        values = pick(values[shift:], values[:-shift])
        values = pick(values[:, shift:], values[:, :-shift])
        covered += shift
    return values
