"""A spelling sheet: ladders with their clues, and numbered lines for dictated words."""

from dataclasses import replace

from django.utils.translation import gettext as _

from classroom.display.page_layout import LadderLayout, RungLayout
from classroom.kinds.spelling import new_boxes
from classroom.printing import fonts
from classroom.printing.drawing import (
    Scale,
    Size,
    draw_ladder,
    draw_wide_ladder,
    drawn_height,
    largest_size,
    wide_size,
)
from classroom.printing.giveaways import exposure_of
from classroom.printing.handwriting import draw_ruling
from classroom.printing.page import INK, Area, Font, Page, Pen, one_line
from classroom.printing.rows import LadderFigure, Row, in_capitals
from classroom.printing.sheets import CannotPrint, Help, PrintedLadder, Sheet, Worksheet
from ladders.errors import gettext_noop
from ladders.grades import BLANK

_GAP = 14
_LINE = Pen(0.9, INK, layer=2)
_LINE_SHARE = 0.5  # of the page's width; the clue has the rest


def spelling_figure(ladder: PrintedLadder, number: int, help: Help, capitals: bool) -> LadderFigure:
    """What a pupil's page shows of a ladder or a list. A list's rows have no boxes."""

    def cells(letters: str) -> tuple[str, ...]:
        return tuple(box.strip(BLANK) for box in (in_capitals(letters) if capitals else letters))

    if ladder.is_word_list:
        lines = tuple(Row((), note=one_line(rung.clue)) for rung in ladder.to_find)
        return LadderFigure(number, lines, has_clues=True)
    rows = [Row(cells(ladder.rungs[0].word), "given")]
    for at, (before, rung) in enumerate(zip(ladder.rungs, ladder.to_find, strict=False), 1):
        rows.append(
            Row(
                cells(rung.filled if help == "fill" else rung.kept),
                heavy=tuple(new_boxes(before.word, rung.word)),
                note=one_line(rung.clue) or _("Listen to word %(number)s.") % {"number": at},
            )
        )
    return LadderFigure(number, tuple(rows), has_clues=True, origin=ladder.origin)


class _Pages:
    """A sheet's pages, each with the ladders on it."""

    def __init__(self, heading: Page, area: Area, per_page: int | None, is_tight: bool) -> None:
        self.heading, self.area, self.per_page, self.is_tight = heading, area, per_page, is_tight
        self.pages: list[tuple[Page, list[PrintedLadder]]] = []
        self.y = area.y

    def room_for(self, ladder: PrintedLadder, height: float) -> tuple[Page, Area]:
        """The next free strip: on a new page if need be, or if a neighbour shows its answers."""
        others = [each for each in self.pages[-1][1] if each is not ladder] if self.pages else []
        is_spoilt = any(exposure_of(ladder).clashes_with(exposure_of(each)) for each in others)
        is_full = len(others) == self.per_page or self.y + height > self.area.bottom
        if not self.pages or is_full or (is_spoilt and not self.per_page):
            self.pages.append((self.heading.copy(), []))
            self.pages[-1][0].description = _("Ladders with a row of boxes for each word")
            self.y = self.area.y
        page, ladders = self.pages[-1]
        if not any(each is ladder for each in ladders):
            ladders.append(ladder)
        self.y += height
        return page, Area(self.area.x, self.y - height, self.area.width, height)


def spelling_pages(
    worksheet: Worksheet, sheet: Sheet, heading: Page, area: Area, scale: Scale
) -> list[tuple[Page, list[PrintedLadder]]]:
    def laid_out(box: float, *, is_tight: bool) -> list[tuple[Page, list[PrintedLadder]]]:
        pages = _Pages(heading, area, worksheet.per_page, is_tight)
        # Boxes of one size, with no wish to fill the page.
        even = replace(scale, largest_box=box, largest_note=scale.smallest_note + 2)
        for number, ladder in enumerate(sheet.ladders, 1):
            figure = spelling_figure(ladder, number, sheet.help, worksheet.capitals)
            (_draw_list if ladder.is_word_list else _draw_ladder)(pages, ladder, figure, even)
            pages.y += _GAP / 2 if is_tight else _GAP
        return pages.pages

    roomy = laid_out(0.9 * scale.comfortable_box, is_tight=False)
    if len(roomy) == 1 or worksheet.per_page:
        return roomy
    return min(roomy, laid_out(0.84 * scale.comfortable_box, is_tight=True), key=len)


def _draw_ladder(pages: _Pages, ladder: PrintedLadder, figure: LadderFigure, scale: Scale) -> None:
    width = pages.area.width
    enough = min(pages.area.height, 1.6 * scale.largest_box * len(figure.rows))
    beside: Size | None = largest_size(figure, width, enough, scale)
    if beside and pages.is_tight:  # rung on rung, if the clues allow it
        same = replace(scale, smallest_box=beside.box)
        beside = largest_size(figure, width, beside.box * (len(figure.rows) + 0.61), same) or beside
    size = beside or wide_size(figure, width, scale)
    height = drawn_height(figure, size, width)
    if height > pages.area.height:
        template = gettext_noop(
            "Ladder %(number)s and its clues do not fit on a page. Shorten the clues, "
            "choose a shorter ladder, or do without large print."
        )
        raise CannotPrint(template, number=figure.number)
    page, cell = pages.room_for(ladder, height)
    (draw_ladder if beside else draw_wide_ladder)(page, figure, cell, size, scale)


def _draw_list(pages: _Pages, ladder: PrintedLadder, figure: LadderFigure, scale: Scale) -> None:
    font, bold = Font(scale.smallest_note + 1), Font(scale.largest_note + 2, bold=True)
    line = pages.area.width * _LINE_SHARE
    indent, clue_width = 2 * bold.size, pages.area.width - line - _GAP
    for at, row in enumerate(figure.rows, 1):
        clue = fonts.wrap(row.note, clue_width, font.size)
        title = bold.line_height if at == 1 else 0
        height = max(scale.largest_box, len(clue) * font.line_height + 4)
        page, strip = pages.room_for(ladder, title + height)
        if title:
            name = f"{figure.number}  {list_name(ladder)}"
            page.write([name], strip.x, strip.y, strip.width, bold, "h2")
        page.write([f"{at}."], strip.x, strip.bottom - font.line_height, indent, font)
        if scale.ruling:
            x, box = strip.x + indent, scale.largest_box
            draw_ruling(page, scale.ruling, x, strip.bottom - 3, line - indent, box)
        else:
            page.across(_LINE, strip.x + indent, strip.bottom - 2, line - indent)
        if ladder.origin:
            foot = strip.bottom - (3 if scale.ruling else 2)
            room = (strip.x + indent, foot - scale.largest_box, line - indent, scale.largest_box)
            rung = RungLayout(at, "line", room, ruled=bool(scale.ruling))
            page.answer_ladders += (LadderLayout(ladder.origin, figure.number, (rung,)),)
        top = strip.bottom - len(clue) * font.line_height
        page.write(clue, strip.x + line + _GAP, top, clue_width, font)


def list_name(ladder: PrintedLadder) -> str:
    return _("Words to try again") if ladder.is_missed_words else _("Hear and spell")
