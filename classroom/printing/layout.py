"""Turning a worksheet into pages. Every position is decided here, before any HTML exists."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from classroom.printing import adult_strip, cut_outs, fonts, sentences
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
    Owner,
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
_TIGHT_FOR_CHAINS = 10 * MM  # a lesson's five belong on one page, even with five boxes to a word
_WRITING_LINE = Pen(0.9, INK, layer=2)
_CLIMBER = Path(__file__).parent.parent / "static" / "img" / "climber" / "cheering-line.svg"

# Each page, with the ladders on it.
Pages = list[tuple[Page, list[PrintedLadder]]]


@dataclass(frozen=True)
class TypeSizes:
    title: float
    name: float
    text: float


@dataclass(frozen=True)
class _Foot:
    tiles: Sequence[str]
    words: Sequence[adult_strip.Labelled]
    folded: float  # the height of the adult's strip

    @property
    def height(self) -> float:
        return self.folded + (cut_outs.strip_height(len(self.tiles)) if self.tiles else 0)


def lay_out(worksheet: Worksheet, max_pages: int = MAX_PAGES) -> Printout:
    """The worksheet's pages. Raises CannotPrint rather than split, clip or overshrink a ladder."""
    most = worksheet.per_page or max(PER_PAGE)
    check_page_count(sum(-(-len(sheet.ladders) // most) for sheet in worksheet.sheets), max_pages)
    with translation.override(worksheet.language):
        title = one_line(worksheet.title) or sentences.default_title(worksheet.sheets[0])
        pages: list[Page] = []
        together = []
        for sheet in worksheet.sheets:
            for number, (page, ladders) in enumerate(_pupil_pages(worksheet, sheet, title), 1):
                page.owner = Owner(sheet.pupil, sheet.name, number)
                pages.append(page)
                together.append(ladders)
            check_page_count(len(pages), max_pages)
        if worksheet.key:
            pages += key_pages(worksheet, title)
            check_page_count(len(pages), max_pages)
    return Printout(title, worksheet.language, worksheet.paper, pages, giveaway_notes(together))


def _pupil_pages(worksheet: Worksheet, sheet: Sheet, title: str) -> Pages:
    # Every page has the whole heading, since the pages of a sheet get separated.
    heading = Page()
    area = _draw_heading(heading, worksheet, sheet, title)
    scale = scale_for(worksheet, sheet)
    numbered = [(f"{number}:", ladder) for number, ladder in enumerate(sheet.ladders, 1)]
    return with_foot(
        lambda above: ladder_pages(worksheet, sheet, heading, above, scale),
        worksheet,
        area,
        numbered if worksheet.adult_strip else [],
    )


def scale_for(worksheet: Worksheet, sheet: Sheet) -> Scale:
    scale = LARGE_PRINT if worksheet.large_print else YOUNGEST if worksheet.youngest else NORMAL
    if not worksheet.large_print and all(ladder.ladder_kind.by_sound for ladder in sheet.ladders):
        scale = replace(scale, tight_box=_TIGHT_FOR_CHAINS)
    return replace(scale, ruling=worksheet.language) if worksheet.youngest else scale


def with_foot(
    arrange: Callable[[Area], Pages],
    worksheet: Worksheet,
    area: Area,
    for_the_adult: Sequence[adult_strip.Labelled],
) -> Pages:
    """The pages that `arrange` makes, above the tiles to cut out and the adult's strip."""

    def foot(ladders: list[PrintedLadder]) -> _Foot:
        tiles = cut_outs.tiles_for(ladders, worksheet.capitals) if worksheet.youngest else ()
        words = [each for each in for_the_adult if any(each[1] is other for other in ladders)]
        return _Foot(tiles, words, adult_strip.height_of(words, area.width))

    # The foot depends on which ladders share a page, and that on the room that the foot leaves.
    reserved, needed = -1.0, cut_outs.strip_height(1) if worksheet.youngest else 0.0
    while needed > reserved:
        reserved = needed
        pages = arrange(area._replace(height=area.height - reserved))
        feet = [foot(ladders) for _page, ladders in pages]
        needed = max((each.height for each in feet), default=0)
    for (page, _ladders), each in zip(pages, feet, strict=True):
        cut_outs.draw_strip(page, each.tiles, area._replace(height=area.height - each.folded))
        adult_strip.draw(page, each.words, area)
        page.floor = area.bottom - each.height
    return pages


def ladder_pages(
    worksheet: Worksheet, sheet: Sheet, heading: Page, area: Area, scale: Scale
) -> Pages:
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
        climber = place_climber(page, area.x, area.y, 28 * MM)
        indent, least = climber.width + 10, climber.bottom
        area = area._replace(x=area.x + indent, width=area.width - indent)
    sizes = TypeSizes(28, 20, 17) if worksheet.large_print else TypeSizes(24, 16, 12)
    width = area.width - (_QR_SIDE + 18 if sheet.link else 0)
    y = area.y
    if sheet.name or worksheet.name_line:
        y = draw_name(page, one_line(sheet.name), worksheet.name_line, area, width, sizes) + 8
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


def place_climber(page: Page, x: float, y: float, height: float, *, centred: bool = False) -> Area:
    width = height * 6 / 7
    area = Area(x - width / 2 if centred else x, y, width, height)
    page.pictures.append(PlacedImage(_climber(), area, ""))
    return area


@cache
def _climber() -> str:
    return svg_source(_CLIMBER.read_text(encoding="utf-8"))


def draw_name(
    page: Page, name: str, with_date: bool, area: Area, width: float, sizes: TypeSizes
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
