"""Reading the codes in a page's margins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import zxingcpp
from PIL import Image, ImageFilter, ImageOps

from classroom.display.page_layout import CODE_DIGITS, MARK_DIAMETER
from classroom.scans.pages.geometry import Array, flattened, project
from classroom.scans.pages.marks import Spots

_BAND = 52  # points across, which allows for a margin that curls
_MOST_BANDS = 40
# Pixels to a point, and how much to sharpen. A blurred code reads at one and not at another.
_ATTEMPTS = ((2.2, 0), (3.0, 250), (2.4, 500), (1.7, 150))


@dataclass(frozen=True)
class Code:
    digits: str
    side: int
    centre: Array  # in the picture


def find_codes(ink: Image.Image, spots: Spots) -> list[Code]:
    """A code stands between two marks, so look there first: cut out straight, it reads best."""
    bands = list(_bands(spots))[:_MOST_BANDS]
    codes: list[Code] = []
    for scale, sharpening in _ATTEMPTS:
        for view, length in bands:
            band = flattened(ink, view, (_BAND, length), scale)
            if sharpening:
                band = band.filter(ImageFilter.UnsharpMask(1.3 * scale, sharpening, 0))
            codes += _read(band, view @ np.diag([1 / scale, 1 / scale, 1]))
        if codes:
            return codes
    return _read(ink, np.eye(3))


def _bands(spots: Spots) -> Iterator[tuple[Array, float]]:
    """The view and length of each strip of paper that could be a page's margin."""
    for pair in sorted(combinations(range(len(spots.centres)), 2), key=max):
        (start, end), sizes = spots.centres[list(pair)], spots.diameters[list(pair)]
        zoom = sizes.mean() / MARK_DIAMETER
        length = float(np.hypot(*(end - start)) / zoom)
        if sizes.max() < 1.7 * sizes.min() and 250 < length < 1100:
            down = (end - start) / length
            across = np.array([down[1], -down[0]])
            corner = start - across * _BAND / 2
            yield np.vstack([np.column_stack([across, down, corner]), [0, 0, 1]]), length


def _read(ink: Image.Image, view: Array) -> list[Code]:
    codes = []
    only = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.DataMatrix)
    for found in zxingcpp.read_barcodes(ImageOps.invert(ink), only, try_invert=False):
        if match := re.fullmatch(rf"([0-9]{{{CODE_DIGITS}}})([01])", found.text):
            first, last = found.position.top_left, found.position.bottom_right
            middle = np.array([[first.x + last.x, first.y + last.y]]) / 2
            codes.append(Code(match[1], int(match[2]), project(view, middle)[0]))
    return codes
