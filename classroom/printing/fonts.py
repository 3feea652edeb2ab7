"""The typefaces that ship with the product, and how much room a text takes in them."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from ladders.rules import SAME_LETTER

FONT_FOLDER = Path(__file__).resolve().parent.parent / "static" / "fonts"

# Andika's measures, in ems.
ASCENT = 2500 / 2048
DESCENT = 800 / 2048
LEADING = 1.25

BOX_FONT_ADVANCE = 1.5
BOX_FONT_DIGIT = 0.375
BOX_FONT_SPACE = 0.5625
# Stands for an empty box inside a word: it prints as nothing and is copied as "c_ld".
GAP = "_"

# No glyph of a system's fallback font is expected to be wider than these.
_UNKNOWN_WIDTH = 0.85
_UNKNOWN_WIDE_WIDTH = 1.3


@dataclass(frozen=True)
class Face:
    family: str
    weight: int
    file: str


def _andika(weight: int) -> tuple[Face, ...]:
    return tuple(
        Face(f"Laddergram Text {subset}", weight, f"andika-{subset}-{weight}-normal.woff2")
        for subset in ("latin", "vietnamese", "cyrillic", "latin-ext")
    )


TEXT_FACES = {False: _andika(400), True: _andika(700)}
BOX_FACES = {
    False: Face("Laddergram Boxes", 400, "laddergram-boxes-400.woff2"),
    True: Face("Laddergram Boxes", 700, "laddergram-boxes-700.woff2"),
}
FONT_FILES = frozenset(
    face.file for face in (*TEXT_FACES[False], *TEXT_FACES[True], *BOX_FACES.values())
)


@cache
def _widths(face: Face) -> dict[str, float]:
    from fontTools.ttLib import TTFont  # Slow to import, and most requests print nothing.

    with TTFont(FONT_FOLDER / face.file) as font:
        units, metrics = font["head"].unitsPerEm, font["hmtx"]
        return {chr(code): metrics[name][0] / units for code, name in font.getBestCmap().items()}


def _face_of(character: str, bold: bool) -> Face | None:
    return next((face for face in TEXT_FACES[bold] if character in _widths(face)), None)


@lru_cache(maxsize=4096)
def _character_width(character: str, bold: bool) -> float:
    if face := _face_of(character, bold):
        return _widths(face)[character]
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    narrow = ord(character) < 0x900 and unicodedata.category(character).startswith("L")
    return _UNKNOWN_WIDTH if narrow else _UNKNOWN_WIDE_WIDTH


def text_width(text: str, size: float, bold: bool = False) -> float:
    """A text's width: exact for Andika, as sheets turn kerning off; generous for other fonts."""
    return size * sum(_character_width(character, bold) for character in text)


def text_faces_for(characters: Iterable[str]) -> list[Face]:
    """The parts of Andika that a text needs, and no more: each takes a while to unpack."""
    used = {_face_of(character, bold) for character in set(characters) for bold in (False, True)}
    return [face for faces in TEXT_FACES.values() for face in faces if face in used]


def in_box_font(boxes: Iterable[str]) -> bool:
    """Whether each box holds a single letter that the box font has."""
    letters = _widths(BOX_FACES[False])
    return all(box in letters and (box.isalpha() or box in (GAP, SAME_LETTER)) for box in boxes)


def wrap(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Break between words, and inside a word only when it is longer than a line."""
    lines: list[str] = []
    line, used = "", 0.0
    space = text_width(" ", size, bold)
    # Not split(): French punctuation is tied to its word by a no-break space.
    for word in filter(None, text.split(" ")):
        length = text_width(word, size, bold)
        if line and used + space + length <= width:
            line, used = f"{line} {word}", used + space + length
            continue
        if line:
            lines.append(line)
        if length <= width:
            line, used = word, length
            continue
        line, used = "", 0.0
        for character in word:
            length = text_width(character, size, bold)
            if line and used + length > width:
                lines.append(line)
                line, used = "", 0.0
            line, used = line + character, used + length
    return [*lines, line] if line else lines


def fit(
    text: str, width: float, height: float, largest: float, smallest: float, *, bold: bool = False
) -> tuple[list[str], float] | None:
    """The lines and the largest size at which a text fits a rectangle, if it does."""
    size = largest
    while True:
        lines = wrap(text, width, size, bold)
        if len(lines) * size * LEADING <= height + 0.01:
            return lines, size
        if size <= smallest:
            return None
        size = max(smallest, size - 0.5)


def shrink(
    text: str, width: float, height: float, largest: float, smallest: float, *, bold: bool = False
) -> tuple[list[str], float]:
    """Like `fit`, for a text that may take more height when the smallest size is not enough."""
    fitted = fit(text, width, height, largest, smallest, bold=bold)
    return fitted or (wrap(text, width, smallest, bold), smallest)


def fonts_to_install(characters: Iterable[str]) -> list[str]:
    """The Noto fonts that hold characters which no installed font has."""
    return sorted({_noto_font(character) for character in characters})


def _noto_font(character: str) -> str:
    from fontTools.unicodedata import script, script_name

    code = script(character)
    if code in ("Hani", "Hira", "Kana", "Hang", "Bopo"):
        return "Noto Sans CJK"
    if unicodedata.category(character) == "So":
        return "Noto Color Emoji"
    if code in ("Latn", "Grek", "Cyrl", "Zyyy", "Zinh", "Zzzz"):
        return "Noto Sans"
    return f"Noto Sans {script_name(code)}"
