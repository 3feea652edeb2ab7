"""The strip at the foot of a homework sheet, with the words for the adult. It folds back."""

from collections.abc import Sequence
from math import ceil

from django.utils.translation import gettext as _

from classroom.printing import fonts
from classroom.printing.page import SOFT_INK, Area, Font, Page, Pen
from classroom.printing.sheets import PrintedLadder

# A ladder, and what it is called on its page.
Labelled = tuple[str, PrintedLadder]

_CLEAR = 9  # points on either side of the fold, since nobody folds exactly
_GUTTER = 14
_FOLD = Pen(0.9, SOFT_INK, dashes=(9, 3, 1.5, 3))  # unlike the tiles' lines, which are cut
_LABEL = Font(8, colour=SOFT_INK, align="center")
_TASK = Font(9, bold=True)
_WORDS = Font(9.5)


def height_of(ladders: Sequence[Labelled], width: float) -> float:
    return _write(Page(), ladders, Area(0, 2 * _CLEAR, width, 0)) if ladders else 0


def draw(page: Page, ladders: Sequence[Labelled], area: Area) -> None:
    """Draw the strip at the foot of the area, with a fold across the whole width."""
    if not ladders:
        return
    y = area.bottom - height_of(ladders, area.width) + _CLEAR
    label = _("Fold back here")
    side = (area.width - fonts.text_width(label, _LABEL.size)) / 2 - 6
    for x in (area.x, area.right - side):
        page.across(_FOLD, x, y, side)
    page.write([label], area.x, y - _LABEL.line_height / 2, area.width, _LABEL)
    _write(page, ladders, area.below(y + _CLEAR))


def _write(page: Page, ladders: Sequence[Labelled], area: Area) -> float:
    task = fonts.wrap(_task([each for _label, each in ladders]), area.width, _TASK.size, bold=True)
    top = page.write(task, area.x, area.y, area.width, _TASK) + 2
    entries = [f"{label}\N{NO-BREAK SPACE} {_words(ladder)}" for label, ladder in ladders]
    widest = max(fonts.text_width(entry, _WORDS.size) for entry in entries) + _GUTTER
    columns = max(1, min(len(entries), int((area.width + _GUTTER) // widest)))
    step, rows = (area.width + _GUTTER) / columns, ceil(len(entries) / columns)
    bottom, width = top, step - _GUTTER
    for column in range(columns):
        some = entries[column * rows : (column + 1) * rows]
        lines = [line for entry in some for line in fonts.wrap(entry, width + 0.01, _WORDS.size)]
        bottom = max(bottom, page.write(lines, area.x + column * step, top, width, _WORDS))
    return bottom


def _task(ladders: Sequence[PrintedLadder]) -> str:
    if any(rung.is_read for ladder in ladders for rung in ladder.to_find):
        return _(
            "For the adult: fold this strip back and say the words in turn, "
            "but let the child read those in brackets."
        )
    if any(ladder.is_dictated for ladder in ladders):
        return _("For the adult: fold this strip back, then say each word for the child to write.")
    if any(ladder.ladder_kind.any_route for ladder in ladders):
        return _("For the adult: fold this strip back; it shows one way, and others may be right.")
    return _("For the adult: fold this strip back, and check the answers against it afterwards.")


def _words(ladder: PrintedLadder) -> str:
    if ladder.ladder_kind.asks_her_words:  # the sheet says "Listen to word 2"
        numbered = enumerate(ladder.to_find, 1)
        return ", ".join(f"({at})\N{NO-BREAK SPACE}{rung.word}" for at, rung in numbered)
    # A ladder of one step between two printed words has nothing to find.
    asked = ladder.to_find or ladder.rungs[1:]
    return ", ".join(f"({rung.word})" if rung.is_read else rung.word for rung in asked)
