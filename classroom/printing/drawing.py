"""Measuring and drawing one ladder.

WeasyPrint's time goes by the element and by the line segment. So a word is one run of text,
and the sides of a whole column of boxes are one dashed line.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import count, groupby

from classroom.display.page_layout import LadderLayout, RungLayout
from classroom.printing import fonts
from classroom.printing.handwriting import draw_ruling
from classroom.printing.page import MM, RULE, SOFT_INK, TINT, Area, Font, Page, Pen
from classroom.printing.pictures import place_picture
from classroom.printing.rows import LadderFigure, Row

# In boxes.
_RAIL = 0.12
# From the boxes to the outer edge of a rail.
_SIDE = 0.25
_RAIL_OVERHANG = 0.3
_LINK_GAP = 0.34
_NOTE_INDENT = 0.3
_BASELINE = 0.78  # from the top, in a line of text as high as the box
_PICTURE = 1.2  # at most: it is no higher than its rung

# In points.
_LINE = 1.0
_CAPTION = Font(9.5, colour=SOFT_INK, align="center")
_CAPTION_SPACE = 5


@dataclass(frozen=True)
class Scale:
    """The sizes that one kind of page allows, in points."""

    smallest_box: float
    tight_box: float  # the least that is chosen unasked, to save a page
    comfortable_box: float
    largest_box: float
    smallest_note: float
    largest_note: float
    ruling: str = ""  # the language whose handwriting lines the boxes have, if any


NORMAL = Scale(9 * MM, 10.5 * MM, 12 * MM, 21 * MM, 10, 14)
LARGE_PRINT = Scale(15 * MM, 18 * MM, 18 * MM, 28 * MM, 16, 18)
YOUNGEST = Scale(10 * MM, 13 * MM, 15 * MM, 26 * MM, 11, 16)
# Nobody writes in a key.
KEY = Scale(4 * MM, 7.5 * MM, 7.5 * MM, 13 * MM, 8, 11)


@dataclass(frozen=True)
class Size:
    box: float
    # From the top of one rung to the top of the next.
    pitch: float


# Most pupils of a pack have the same ladders.
@lru_cache(maxsize=1024)
def largest_size(figure: LadderFigure, width: float, height: float, scale: Scale) -> Size | None:
    """The largest boxes with which a ladder and its notes fit a rectangle, if any do."""
    height -= _caption_height(figure, width)
    rows = len(figure.rows)
    box = min(scale.largest_box, width / width_in_boxes(figure))
    # Rungs move closer together before their boxes become small.
    for gap in (0.26, 0.16, 0.08, 0):
        gap = _LINK_GAP if figure.has_links else gap
        by_height = height / (rows + (rows - 1) * gap + 2 * _RAIL_OVERHANG)
        enough = scale.comfortable_box if gap > 0.1 else scale.smallest_box
        if by_height >= min(box, enough):
            break
    box = min(box, by_height)
    while box >= scale.smallest_box:
        size = Size(box, box * (1 + gap))
        if not figure.has_notes:
            return size
        # Notes may also use height that the boxes do not need.
        stretched = Size(box, max(size.pitch, min(height / (rows + 0.3), 1.9 * box)))
        for candidate in (size, stretched):
            if _note_size(figure, candidate, width, scale, roomy=box > scale.comfortable_box):
                return candidate
        box -= 0.5
    return None


def width_in_boxes(figure: LadderFigure) -> float:
    return _label_width(f"{figure.number} ") + figure.columns + _SIDE + _picture_column(figure)


def _picture_column(figure: LadderFigure) -> float:
    return _NOTE_INDENT + _PICTURE if figure.has_pictures else 0


def _label_width(label: str) -> float:
    """The width of a label, in boxes. Its space passes over the rail."""
    ems = sum(fonts.BOX_FONT_SPACE if c == " " else fonts.BOX_FONT_DIGIT for c in label)
    return ems / fonts.BOX_FONT_ADVANCE


def _note_width(figure: LadderFigure, size: Size, width: float) -> float:
    """A note stands in place of a picture, and so has that column too."""
    return width - size.box * (width_in_boxes(figure) - _picture_column(figure) + _NOTE_INDENT)


def _note_size(
    figure: LadderFigure, size: Size, width: float, scale: Scale, roomy: bool = False
) -> float | None:
    """One type size for all of a ladder's notes. `roomy` refuses the smallest sizes."""
    room = _note_width(figure, size, width)
    smallest = (scale.smallest_note + scale.largest_note) / 2 if roomy else scale.smallest_note
    largest = scale.largest_note
    for row in figure.rows:
        if not row.note:
            continue
        longest_word = max(fonts.text_width(word, 1) for word in row.note[:20].split(" "))
        largest = min(largest, room / max(longest_word, 1) - 0.01)
        height = min(size.pitch - 5, size.box * (1 + 2 * _RAIL_OVERHANG))
        fitted = largest >= smallest and fonts.fit(row.note, room, height, largest, smallest)
        if not fitted:
            return None
        largest = fitted[1]
    return largest


def _caption_height(figure: LadderFigure, width: float) -> float:
    lines = fonts.wrap(figure.caption, width, _CAPTION.size)
    return len(lines) * _CAPTION.line_height + _CAPTION_SPACE if lines else 0


def drawn_height(figure: LadderFigure, size: Size, width: float) -> float:
    rungs = (len(figure.rows) - 1) * size.pitch + size.box
    return rungs + 2 * _RAIL_OVERHANG * size.box + _caption_height(figure, width)


def draw_ladder(page: Page, figure: LadderFigure, cell: Area, size: Size, scale: Scale) -> None:
    box, pitch = size.box, size.pitch
    beside = box * _picture_column(figure)
    whole = box * width_in_boxes(figure) - beside
    note_size = _note_size(figure, size, cell.width, scale) or scale.smallest_note
    note_width = _note_width(figure, size, cell.width)
    notes = [fonts.wrap(row.note, note_width, note_size) for row in figure.rows]
    free = cell.width - whole - beside
    if figure.has_notes:
        widest = max(fonts.text_width(line, note_size) for note in notes for line in note)
        indent = 0 if figure.has_clues or beside else (note_width - widest) / 2
    else:
        # Centre the boxes rather than the boxes and the number.
        indent = max(0, (free - (whole - box * (figure.columns + 2 * _SIDE))) / 2)
    right = cell.x + indent + whole - box * _SIDE
    left, top = right - box * figure.columns, cell.y + box * _RAIL_OVERHANG

    _draw_frame(page, figure, left, top, size)
    _record_boxes(page, figure, left, top, size, scale)
    for index, (row, note) in enumerate(zip(figure.rows, notes, strict=True)):
        y = top + index * pitch
        _draw_marks(page, row, left, y, box, scale.ruling)
        font = Font(note_size)
        x = right + box * (_SIDE + _NOTE_INDENT)
        page.write(note, x, y + (box - len(note) * font.line_height) / 2, cell.right - x, font)
        if row.picture:
            side = min(box * _PICTURE, pitch - 2)
            place_picture(page, row.picture, Area(x, y + (box - side) / 2, side, side))
        _write_letters(page, row, left, y, size, "" if index else f"{figure.number} ")
    bottom = top + (len(figure.rows) - 1) * pitch + box * (1 + _RAIL_OVERHANG) + _CAPTION_SPACE
    caption = fonts.wrap(figure.caption, cell.width, _CAPTION.size)
    font = _CAPTION._replace(align="left") if figure.has_clues else _CAPTION
    page.write(caption, cell.x, bottom, cell.width, font)


def _record_boxes(
    page: Page, figure: LadderFigure, left: float, top: float, size: Size, scale: Scale
) -> None:
    if figure.origin is None:
        return
    positions, rungs = count(), []
    for index, row in enumerate(figure.rows):
        position = None if row.role == "spare" else next(positions)
        area = (left, top + index * size.pitch, size.box * len(row.cells), size.box)
        is_ruled = bool(scale.ruling) and row.role != "given"
        rungs.append(RungLayout(position, row.role, area, row.boxes, is_ruled))
    page.answer_ladders += (LadderLayout(figure.origin, figure.number, tuple(rungs)),)


def _draw_frame(page: Page, figure: LadderFigure, left: float, top: float, size: Size) -> None:
    box, pitch, rows = size.box, size.pitch, figure.rows
    rail = Pen(box * _RAIL, RULE, cap="round")
    line = Pen(_LINE, layer=2)
    sides = line._replace(dashes=(box, pitch - box))
    spare = Pen(_LINE, SOFT_INK, dashes=(2.5, 2.5), layer=2)
    right = left + box * figure.columns
    reach = box * (_RAIL_OVERHANG - _RAIL / 2)
    peg = box * (_SIDE - _RAIL / 2)
    # The pegs that hold the rungs are the dashes of one wide line.
    pegs = Pen(peg, RULE, dashes=(rail.width, pitch - rail.width))
    length = (len(rows) - 1) * pitch
    for edge, outwards in ((left, -peg), (right, peg)):
        page.down(rail, edge + outwards, top - reach, length + box + 2 * reach)
        page.down(pegs, edge + outwards / 2, top + (box - rail.width) / 2, length + box / 2)

    for index, row in enumerate(rows):
        y, width = top + index * pitch, box * len(row.cells)
        if row.role == "given":
            page.across(Pen(box, TINT, layer=0), left, y + box / 2, width)
        for edge in (y, y + box):
            page.across(spare if row.role == "spare" else line, left, edge, width)
        if row.role == "spare":
            for column in range(len(row.cells) + 1):
                page.down(spare, left + column * box, y, box)
        if len(row.cells) < figure.columns:
            page.across(rail._replace(cap="butt"), left + width, y + box / 2, right - left - width)

    for column in range(figure.columns + 1):
        y = top
        has_side = (
            row.role != "spare" and len(row.cells) >= column and not row.is_wide(column - 1)
            for row in rows
        )
        for drawn, run in groupby(has_side):
            length = len(list(run)) * pitch
            if drawn:
                page.down(sides, left + column * box, y, length - (pitch - box) / 2)
            y += length


def _draw_marks(page: Page, row: Row, left: float, y: float, box: float, ruling: str) -> None:
    if ruling and row.role != "given":
        baseline = y + box * (_BASELINE - _lift(row))
        draw_ruling(page, ruling, left, baseline, box * len(row.cells), box)
    heavy = Pen(max(3, box * 0.085), layer=3)
    inset = heavy.width / 2 - _LINE
    for column in row.heavy:
        first, side = column - row.is_wide(column - 1), box - 2 * inset
        width = side + box * row.is_wide(first)
        page.outline(heavy, Area(left + first * box + inset, y + inset, width, side))
    for column in row.silent:
        arm = box * 0.11
        page.draw(
            Pen(max(0.8, box * 0.025), SOFT_INK, cap="round", layer=3),
            f"M{left + (column + 0.8) * box:.2f} {y + 0.8 * box:.2f}"
            f"l{arm:.2f} {arm:.2f}m0 {-arm:.2f}l{-arm:.2f} {arm:.2f}",
        )
    for first, last in row.links:
        span, sag = (last - first) * box, box * _LINK_GAP * 0.95
        page.draw(
            Pen(max(1.2, box * 0.04), cap="round", layer=3),
            f"M{left + (first + 0.5) * box:.2f} {y + box:.2f}"
            f"c{span / 8:.2f} {sag:.2f} {span * 7 / 8:.2f} {sag:.2f} {span:.2f} 0",
        )


def _lift(row: Row) -> float:
    """Letters look centred a little above where their line would put them. In boxes."""
    return 0.04 if any(map(str.isupper, row.cells)) else 0.085


def _write_letters(page: Page, row: Row, left: float, y: float, rung: Size, label: str) -> None:
    box, bold = rung.box, row.role == "given"
    size = box / fonts.BOX_FONT_ADVANCE
    y -= box * _lift(row)
    cells = [cell or fonts.GAP for cell in row.cells]
    in_one_run = any(row.cells) and fonts.in_box_font(cells) and not row.silent
    if in_one_run or label:
        indent = _label_width(label) * box
        run = "".join(cells) if in_one_run else ""
        font = Font(size, bold, leading=rung.pitch, boxed=True)
        top = y - (rung.pitch - box) / 2
        page.add_line(label + run, left - indent, top, indent + len(run) * box, font)
    if in_one_run:
        return
    for column, cell in enumerate(row.cells):
        if cell and not row.is_wide(column - 1):
            fitted = min(size, 0.8 * box / fonts.text_width(cell, 1, bold))
            # Smaller letters keep their neighbours' baseline.
            drop = (size - fitted) * (fonts.ASCENT - fonts.DESCENT) / 2
            font = Font(fitted, bold, align="center", leading=box)
            if column in row.silent:
                font = font._replace(bold=False, colour=RULE)
            page.write([cell], left + column * box, y + drop, box * (1 + row.is_wide(column)), font)


def wide_size(figure: LadderFigure, width: float, scale: Scale) -> Size:
    """The size for a ladder of long words, whose notes stand above their rungs."""
    box = min(scale.largest_box, width / width_in_boxes(figure))
    lines = max(len(_note_above(figure, row, box, scale)) for row in figure.rows)
    return Size(box, box + lines * Font(scale.smallest_note).line_height + 2 * _CAPTION_SPACE)


def _note_above(figure: LadderFigure, row: Row, box: float, scale: Scale) -> list[str]:
    return fonts.wrap(row.note, box * figure.columns, scale.smallest_note)


def draw_wide_ladder(
    page: Page, figure: LadderFigure, cell: Area, size: Size, scale: Scale
) -> None:
    box, font = size.box, Font(scale.smallest_note)
    left = cell.x + box * _label_width(f"{figure.number} ")
    top = cell.y + box * _RAIL_OVERHANG
    _draw_frame(page, figure, left, top, size)
    _record_boxes(page, figure, left, top, size, scale)
    for index, row in enumerate(figure.rows):
        y, note = top + index * size.pitch, _note_above(figure, row, box, scale)
        _draw_marks(page, row, left, y, box, scale.ruling)
        page.write(note, left, y - len(note) * font.line_height - 2, box * figure.columns, font)
        _write_letters(page, row, left, y, size, "" if index else f"{figure.number} ")
