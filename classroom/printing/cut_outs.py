"""The strip of tiles at the foot of a sheet for the youngest, to cut out and build words with."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil
from random import Random

from django.utils.translation import gettext as _

from classroom.printing import fonts
from classroom.printing.page import MM, SOFT_INK, Area, Font, Page, Pen
from classroom.printing.rows import key_figure
from classroom.printing.sheets import PrintedLadder
from ladders import LANGUAGES
from ladders.dictation import DISTRACTORS
from ladders.grades import grading, is_rude
from ladders.rules import SAME_LETTER
from ladders.words import fold

_WIDTH = 181.5 * MM
_IN_A_ROW = 11
_MOST_IN_A_ROW = 14  # smaller tiles, where large ones would take a third row
_CAPTION = Font(12)
_ABOVE = 30  # points, for the caption
_CUT = Pen(0.8, SOFT_INK, dashes=(4, 3))
_SHUFFLES = 1000
_SPARES = "abdefghiklmnoprstuvw"  # letters that beginners meet early


def tiles_for(ladders: Sequence[PrintedLadder], capitals: bool) -> tuple[str, ...]:
    """Tiles that build any one word of these ladders at a time, and a few others, shuffled."""
    rows = (row for ladder in ladders for row in key_figure(ladder, 0, capitals, "").rows)
    words = (tuple(cell for cell in row.cells if cell and cell != SAME_LETTER) for row in rows)
    return _tiles(tuple(filter(None, words)), capitals)


# Most pupils of a pack have the same ladders.
@lru_cache(maxsize=256)
def _tiles(words: tuple[tuple[str, ...], ...], capitals: bool) -> tuple[str, ...]:
    random = Random(str(words))  # so that the PDF shows what the preview did
    needed: Counter[str] = Counter()
    for word in words:
        needed |= Counter(word)
    tiles = list(needed.elements())
    for _spare in range(DISTRACTORS):
        if letters := _harmless_letters(_plain(tiles)):
            letter = random.choice(letters)
            tiles.append(letter.upper() if capitals else letter)
    # No order hides a word that is all on one tile.
    answers = [_plain(w) for w in words if not any(_plain(w) in _plain([t]) for t in tiles)]
    columns = _columns(len(tiles))
    for _shuffle in range(_SHUFFLES):
        random.shuffle(tiles)
        lines = [_plain(tiles), *(_plain(tiles[at::columns]) for at in range(columns))]
        if not any(is_rude(line) or any(word in line for word in answers) for line in lines):
            return tuple(tiles)
    return ()


def _plain(tiles: Sequence[str]) -> str:
    return fold("".join(tiles).lower())


def _harmless_letters(letters: str) -> list[str]:
    """Further letters that are not the last one missing from a blocked word of any language."""
    present, counts = set(letters), Counter(letters)
    unfit = set(present)
    for word, its_letters in _blocked():
        if len(its_letters - present) == 1 and (missing := Counter(word) - counts).total() == 1:
            unfit.update(missing)
    return [letter for letter in _SPARES if letter not in unfit]


@cache
def _blocked() -> list[tuple[str, frozenset[str]]]:
    return [(word, frozenset(word)) for code in LANGUAGES for word in grading(code).blocked_folded]


def _columns(tiles: int) -> int:
    """As few rows as can be, of about equal length."""
    return ceil(tiles / ceil(tiles / _room_in_a_row(tiles)))


def _room_in_a_row(tiles: int) -> int:
    return min(max(_IN_A_ROW, ceil(tiles / 2)), _MOST_IN_A_ROW)


def strip_height(tiles: int) -> float:
    room = _room_in_a_row(tiles)
    return _ABOVE + ceil(tiles / room) * _WIDTH / room


def draw_strip(page: Page, tiles: Sequence[str], area: Area) -> None:
    """Draw the tiles at the foot of the area, edge to edge so that a few straight cuts do."""
    if not tiles:
        return
    columns, side = _columns(len(tiles)), _WIDTH / _room_in_a_row(len(tiles))
    rows = [tiles[at : at + columns] for at in range(0, len(tiles), columns)]
    left, top = area.x, area.bottom - len(rows) * side
    caption = _("Cut out the tiles. Build each word, then write it.")
    y = top - _CAPTION.line_height - 4
    _draw_scissors(page, left, y + _CAPTION.line_height / 2)
    page.write([caption], left + 26, y, area.width - 26, _CAPTION)
    page.across(_CUT, left, top, len(rows[0]) * side)
    for index, row in enumerate(rows):
        y = top + index * side
        page.across(_CUT, left, y + side, len(row) * side)
        page.down(_CUT, left, y, side)
        for column, tile in enumerate(row):
            x = left + column * side
            page.down(_CUT, x + side, y, side)
            size = min(side / fonts.BOX_FONT_ADVANCE, 0.8 * side / fonts.text_width(tile, 1))
            font = Font(size, align="center", leading=side)
            page.write([tile], x, y - 0.14 * side, side, font)
            # It shows which way is up: a loose b is also a q, and an n a u.
            page.across(Pen(1.2, SOFT_INK), x + 0.3 * side, y + 0.92 * side, 0.4 * side)


def _draw_scissors(page: Page, x: float, y: float) -> None:
    for side in (-1, 1):
        page.draw(
            Pen(1.1, cap="round"),
            f"M{x + 20:.2f} {y - 5 * side:.2f}l-14 {8 * side}"
            "a2.8 2.8 0 1 0-5.4 0 2.8 2.8 0 1 0 5.4 0",
        )
