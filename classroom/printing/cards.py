"""Sign-in cards, eight to a page, with lines to cut along."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from classroom.printing import fonts
from classroom.printing.page import (
    MM,
    RULE,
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
from classroom.printing.sheets import MAX_PAGES, CannotPrint, Paper, check_page_count

COLUMNS, ROWS = 2, 4
_PADDING = 12
_QR_SIDE = 27 * MM
_PICTURE_SIDE = 40
_CUT = Pen(0.7, RULE, dashes=(5, 3))
_LABEL = Font(8.5, colour=SOFT_INK)


@dataclass(frozen=True)
class SignInCard:
    name: str
    link: str
    words: str = ""
    # Each picture of the password: its name for the pupil, and its SVG.
    pictures: tuple[tuple[str, str], ...] = ()
    pupil: int | None = None


@dataclass(frozen=True)
class SignInCards:
    cards: Sequence[SignInCard]
    class_name: str
    class_code: str
    join_address: str
    language: str = "en"
    paper: Paper = "a4"


def lay_out_cards(cards: SignInCards) -> Printout:
    if not cards.cards:
        raise CannotPrint(gettext_noop("There is no pupil to print for. Add pupils first."))
    per_page = COLUMNS * ROWS
    check_page_count(ceil(len(cards.cards) / per_page), MAX_PAGES)
    area = printable_area(cards.paper)
    width, height = area.width / COLUMNS, area.height / ROWS
    pages = []
    with translation.override(cards.language):
        title = _("Sign-in cards: %(class)s") % {"class": one_line(cards.class_name)}
        for first in range(0, len(cards.cards), per_page):
            page, some = Page(_("Lines to cut along")), cards.cards[first : first + per_page]
            pages.append(page)
            # In the margin, which is cut off: the cards need the whole page.
            _write_within(page, title, Area(area.x, area.y - 15, area.width, 13), _LABEL, "h1")
            rows = ceil(len(some) / COLUMNS)
            for row in range(rows + 1):
                page.across(_CUT, area.x, area.y + row * height, area.width)
            for column in range(COLUMNS + 1):
                page.down(_CUT, area.x + column * width, area.y, rows * height)
            for index, card in enumerate(some):
                row, column = divmod(index, COLUMNS)
                x, y = area.x + column * width + _PADDING, area.y + row * height + _PADDING
                _draw_card(
                    page, cards, card, Area(x, y, width - 2 * _PADDING, height - 2 * _PADDING)
                )
    return Printout(title, cards.language, cards.paper, pages)


def _draw_card(page: Page, cards: SignInCards, card: SignInCard, area: Area) -> None:
    x, y, width, _height = area
    name_end = _write_within(page, card.name, Area(x, y, width, 30), Font(18, bold=True), "h2")
    _write_within(page, cards.class_name, Area(x, name_end, width, 13), _LABEL)

    top, beside = y + 51, width - _QR_SIDE - 14
    page.qr_code(card.link, area.right - _QR_SIDE, top, _QR_SIDE, _("Scan to sign in"))
    top = page.write([_("My password")], x, top - 2, beside, _LABEL) + 3
    for index, (label, svg) in enumerate(card.pictures):
        place = Area(x + index * (_PICTURE_SIDE + 7), top, _PICTURE_SIDE, _PICTURE_SIDE)
        page.pictures.append(PlacedImage(svg_source(svg), place, label))
    if card.words:
        _write_within(page, card.words, Area(x, top + 4, beside, 36), Font(21, bold=True))
    code = _("Class code: %(code)s") % {"code": cards.class_code}
    _write_within(page, code, Area(x, top + _PICTURE_SIDE + 8, beside, 16), Font(12, bold=True))
    _write_within(page, cards.join_address, Area(x, y + 138, width, area.height - 138), Font(10))


def _write_within(page: Page, text: str, area: Area, font: Font, tag: str = "p") -> float:
    text = one_line(text)
    fitted = fonts.fit(text, area.width, area.height, font.size, 4, bold=font.bold)
    if fitted is None:
        raise CannotPrint(gettext_noop("“%(text)s…” is too long for a card."), text=text[:30])
    lines, size = fitted
    return page.write(lines, area.x, area.y, area.width, font._replace(size=size), tag)
