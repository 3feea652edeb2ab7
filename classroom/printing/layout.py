"""Turning a worksheet into pages. Every position is decided here, before any HTML exists."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from classroom.printing import cut_outs, fonts, sentences
from classroom.printing.drawing import LARGE_PRINT, NORMAL, YOUNGEST, Scale
from classroom.printing.giveaways import exposure_of, giveaway_notes
from classroom.printing.grid import draw_grid, paginate
from classroom.printing.keys import key_pages
from classroom.printing.page import (
    INK,
    MM,
    SOFT_INK,
    Area,
    Font,
    Page,
    Pen,
    PlacedImage,
    Printout,
    one_line,
    printable_area,
    svg_source,
)
from classroom.printing.rows import pupil_figure
from classroom.printing.sheets import (
    MAX_PAGES,
    PER_PAGE,
    PrintedLadder,
    Sheet,
    Worksheet,
    check_page_count,
)
from classroom.printing.spelling_sheets import spelling_pages

_QR_SIDE = 19 * MM
_DATE_WIDTH = 120
_WRITING_LINE = Pen(0.9, INK, layer=2)
_CLIMBER = Path(__file__).parent.parent / "static" / "img" / "climber" / "cheering-line.svg"
_CLIMBER_SIZE = (24 * MM, 28 * MM)

# Each page, with the ladders on it.
_Pages = list[tuple[Page, list[PrintedLadder]]]


@dataclass(frozen=True)
class _TypeSizes:
    title: float
    name: float
    text: float


def lay_out(worksheet: Worksheet, max_pages: int = MAX_PAGES) -> Printout:
    """The worksheet's pages. Raises CannotPrint rather than split, clip or overshrink a ladder."""
    most = worksheet.per_page or max(PER_PAGE)
    check_page_count(sum(-(-len(sheet.ladders) // most) for sheet in worksheet.sheets), max_pages)
    with translation.override(worksheet.language):
        title = one_line(worksheet.title) or sentences.default_title(worksheet.sheets[0])
        pages: list[Page] = []
        together = []
        for sheet in worksheet.sheets:
            for page, ladders in _pupil_pages(worksheet, sheet, title):
                pages.append(page)
                together.append(ladders)
            check_page_count(len(pages), max_pages)
        if worksheet.key:
            pages += key_pages(worksheet, title)
            check_page_count(len(pages), max_pages)
    return Printout(title, worksheet.language, worksheet.paper, pages, giveaway_notes(together))


def _pupil_pages(worksheet: Worksheet, sheet: Sheet, title: str) -> _Pages:
    scale = LARGE_PRINT if worksheet.large_print else YOUNGEST if worksheet.youngest else NORMAL
    # Every page has the whole heading, since the pages of a sheet get separated.
    heading = Page()
    area = _draw_heading(heading, worksheet, sheet, title)
    if not worksheet.youngest:
        return _ladder_pages(worksheet, sheet, heading, area, scale)
    scale = replace(scale, ruling=worksheet.language)
    # The tiles depend on which ladders share a page, and that on the room that the tiles leave.
    reserved, needed = 0.0, cut_outs.strip_height(1)
    while needed > reserved:
        reserved = needed
        above = area._replace(height=area.height - reserved)
        pages = _ladder_pages(worksheet, sheet, heading, above, scale)
        strips = [cut_outs.tiles_for(ladders, worksheet.capitals) for _page, ladders in pages]
        needed = cut_outs.strip_height(max(map(len, strips)))
    for (page, _ladders), tiles in zip(pages, strips, strict=True):
        cut_outs.draw_strip(page, tiles, area)
    return pages


def _ladder_pages(
    worksheet: Worksheet, sheet: Sheet, heading: Page, area: Area, scale: Scale
) -> _Pages:
    if sheet.is_spelling:
        return spelling_pages(worksheet, sheet, heading, area, scale)
    figures = [
        pupil_figure(ladder, number, sheet.help, worksheet.spare, worksheet.capitals)
        for number, ladder in enumerate(sheet.ladders, 1)
    ]
    pages = []
    exposures = [exposure_of(ladder) for ladder in sheet.ladders]
    for grid in paginate(figures, area, scale, worksheet.per_page, exposures):
        page = heading.copy()
        page.description = _("Ladders with a row of boxes for each word")
        draw_grid(page, grid, area, scale)
        pages.append((page, [sheet.ladders[figure.number - 1] for figure in grid.figures]))
    return pages


def _draw_heading(page: Page, worksheet: Worksheet, sheet: Sheet, title: str) -> Area:
    """Draw a page's heading, and return the area that is left."""
    area = whole = printable_area(worksheet.paper)
    least = 0.0
    if worksheet.youngest:
        climber = Area(area.x, area.y, *_CLIMBER_SIZE)
        page.pictures.append(PlacedImage(_climber(), climber, ""))
        indent, least = climber.width + 10, climber.bottom
        area = area._replace(x=area.x + indent, width=area.width - indent)
    sizes = _TypeSizes(28, 20, 17) if worksheet.large_print else _TypeSizes(24, 16, 12)
    width = area.width - (_QR_SIDE + 18 if sheet.link else 0)
    y = area.y
    if sheet.name or worksheet.name_line:
        y = _draw_name(page, one_line(sheet.name), worksheet.name_line, area, width, sizes) + 8
    lines, size = fonts.shrink(title, width, 1.8 * sizes.title, sizes.title, sizes.text, bold=True)
    y = page.write(lines, area.x, y, width, Font(size, bold=True), "h1") + 2
    text = one_line(worksheet.instructions) or sentences.instructions(sheet, worksheet.spare)
    y = page.write(fonts.wrap(text, width, sizes.text), area.x, y, width, Font(sizes.text))
    if sheet.link:
        x, caption = area.right - _QR_SIDE, _("Play online")
        page.qr_code(sheet.link, x, area.y, _QR_SIDE, caption)
        font = Font(8, colour=SOFT_INK, align="center")
        lines = fonts.wrap(caption, _QR_SIDE + 12, font.size)
        y = max(y, page.write(lines, x - 6, area.y + _QR_SIDE + 5, _QR_SIDE + 12, font))
    return whole.below(max(y, least) + 10)


@cache
def _climber() -> str:
    return svg_source(_CLIMBER.read_text(encoding="utf-8"))


def _draw_name(
    page: Page, name: str, with_date: bool, area: Area, width: float, sizes: _TypeSizes
) -> float:
    label = Font(sizes.text, colour=SOFT_INK)
    line = area.y + sizes.name * fonts.LEADING
    date_width = _DATE_WIDTH * sizes.text / 12
    name_width = width - (date_width + 18 if with_date else 0)

    def blank(text: str, x: float, length: float) -> None:
        used = fonts.text_width(text, label.size) + 6
        page.write([text], x, line - label.line_height, used, label)
        page.across(_WRITING_LINE, x + used, line - 1, length - used)

    bottom = line
    if name:
        lines, size = fonts.shrink(name, name_width, 1.8 * sizes.name, sizes.name, 9, bold=True)
        bottom = page.write(lines, area.x, area.y, name_width, Font(size, bold=True), "h2")
    else:
        blank(pgettext("a pupil writes it on a worksheet", "Name"), area.x, name_width)
    if with_date:
        blank(_("Date"), area.x + width - date_width, date_width)
    return max(bottom, line)
