"""Sharing pages out among ladders, so that none is split and the boxes are as large as can be."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import ceil

from django.utils.translation import gettext_noop

from classroom.printing.drawing import (
    Scale,
    Size,
    draw_ladder,
    drawn_height,
    largest_size,
    width_in_boxes,
)
from classroom.printing.giveaways import share_out
from classroom.printing.page import Area, Page
from classroom.printing.rows import LadderFigure
from classroom.printing.sheets import PER_PAGE, CannotPrint
from ladders.generate.giveaways import Exposure

_GUTTER = 16
_BARE_GUTTER = 4  # between ladders with nothing beside them but their numbers
_ROW_GAP = 18


@dataclass(frozen=True)
class Grid:
    """The ladders of one page."""

    figures: Sequence[LadderFigure]
    columns: int
    sizes: Sequence[Size]

    @property
    def box(self) -> float:
        return min(size.box for size in self.sizes)

    @property
    def room(self) -> int:
        """A score for this grid: large boxes count, and so does some space between the rungs."""
        return round(min(size.box + min(size.pitch, 1.3 * size.box) for size in self.sizes) / 2)


def paginate(
    figures: Sequence[LadderFigure],
    area: Area,
    scale: Scale,
    per_page: int | None,
    exposures: Sequence[Exposure] = (),
) -> list[Grid]:
    """Share the ladders among pages. Given exposures, keep apart those that spoil each other."""
    exposures = exposures or [Exposure.of((), ())] * len(figures)

    def with_at_most(count: int) -> list[Grid]:
        pages = share_out(exposures, count, may_add=per_page is None)
        return _paginate([[figures[at] for at in page] for page in pages], area, scale)

    if per_page:
        if grids := with_at_most(per_page):
            return grids
        raise _why_not(figures, area, scale, per_page, with_at_most)
    possible = []
    # The counts that share the ladders evenly: seven go as four and three, not as six and one.
    even = {ceil(len(figures) / pages) for pages in range(1, len(figures) + 1)}
    for count in sorted((count for count in even if count <= max(PER_PAGE)), reverse=True):
        if grids := with_at_most(count):
            if min(grid.box for grid in grids) >= scale.tight_box:
                return grids
            possible.append(grids)
    if not possible:
        raise _why_not(figures, area, scale, 1, with_at_most)
    # Some ladder is cramped however few share its page: use no more paper than helps it.
    best = max(min(grid.box for grid in grids) for grids in possible)
    return next(grids for grids in possible if min(grid.box for grid in grids) >= 0.9 * best)


def _paginate(pages: list[list[LadderFigure]], area: Area, scale: Scale) -> list[Grid]:
    grids = []
    for some in pages:
        # Clues read best with the whole width of the page; plain ladders stand side by side.
        choices = range(1, len(some) + 1)
        order = choices if any(figure.has_clues for figure in some) else reversed(choices)
        fitting = [grid for columns in order if (grid := _arrange(some, columns, area, scale))]
        if not fitting:
            return []
        if fitting[0].figures[0].has_clues and fitting[0].box >= scale.comfortable_box:
            del fitting[1:]
        grids.append(max(fitting, key=lambda grid: (grid.box >= scale.tight_box, grid.room)))
    return grids


def _columns(figures: Sequence[LadderFigure], count: int, area: Area) -> list[Area]:
    """Columns of one width, or for ladders without notes, each as wide as its longest word."""
    gutter, shares = _GUTTER, [1.0] * count
    if not any(figure.has_notes or figure.caption for figure in figures):
        gutter = _BARE_GUTTER
        shares = [max(map(width_in_boxes, figures[at::count])) for at in range(count)]
    unit = (area.width - (count - 1) * gutter) / sum(shares)
    return [
        area._replace(x=area.x + unit * sum(shares[:at]) + at * gutter, width=unit * share)
        for at, share in enumerate(shares)
    ]


def _in_rows(count: int, columns: int) -> list[range]:
    return [range(first, min(first + columns, count)) for first in range(0, count, columns)]


def _arrange(
    figures: Sequence[LadderFigure], columns: int, area: Area, scale: Scale
) -> Grid | None:
    rows = _in_rows(len(figures), columns)
    if ceil(len(figures) / len(rows)) < columns:
        return None  # Fewer columns make the same number of rows.
    across, height = _columns(figures, columns, area), area.height - (len(rows) - 1) * _ROW_GAP
    shares = [max(len(figures[at].rows) for at in row) + 0.5 for row in rows]
    cells = [
        across[at % columns]._replace(height=height * shares[at // columns] / sum(shares))
        for at in range(len(figures))
    ]
    sizes = _sizes(figures, cells, scale)
    if sizes and len(set(sizes)) > 1:
        # Boxes of one size look calmer than each ladder at its largest.
        box = min(size.box for size in sizes)
        even = replace(scale, largest_box=box)
        sizes = _sizes(figures, cells, even) or sizes
    return Grid(figures, columns, sizes) if sizes else None


def _sizes(figures: Sequence[LadderFigure], cells: Sequence[Area], scale: Scale) -> list[Size]:
    sizes = []
    for figure, cell in zip(figures, cells, strict=True):
        size = largest_size(figure, cell.width, cell.height, scale)
        if size is None:
            return []
        sizes.append(size)
    return sizes


def _why_not(
    figures: Sequence[LadderFigure],
    area: Area,
    scale: Scale,
    per_page: int,
    with_at_most: Callable[[int], list[Grid]],
) -> CannotPrint:
    for fewer in reversed(PER_PAGE):
        if fewer < per_page and with_at_most(fewer):
            return CannotPrint(
                gettext_noop(
                    "With %(asked)s ladders on a page, the boxes would be too small to write in. "
                    "Choose %(fewer)s on a page."
                ),
                asked=per_page,
                fewer=fewer,
            )
    figure = next(f for f in figures if not largest_size(f, area.width, area.height, scale))
    if figure.has_clues:
        template = gettext_noop(
            "Ladder %(number)s and its clues do not fit on a page. Shorten the clues, "
            "choose a shorter ladder, or do without large print."
        )
        return CannotPrint(template, number=figure.number)
    template = gettext_noop(
        "Ladder %(number)s is %(rows)s words high and %(columns)s boxes wide, which leaves no "
        "room to write, even on a page of its own. Choose a smaller ladder, or do without spare "
        "rungs, long instructions or large print."
    )
    return CannotPrint(
        template, number=figure.number, rows=len(figure.rows), columns=figure.columns
    )


def draw_grid(page: Page, grid: Grid, area: Area, scale: Scale) -> None:
    across = _columns(grid.figures, grid.columns, area)
    rows = _in_rows(len(grid.figures), grid.columns)
    heights = [
        max(
            drawn_height(grid.figures[at], grid.sizes[at], across[at % grid.columns].width)
            for at in row
        )
        for row in rows
    ]
    free = area.height - sum(heights) - (len(rows) - 1) * _ROW_GAP
    air = min(free / (len(rows) + 1), 24)
    y = area.y + air
    for row, height in zip(rows, heights, strict=True):
        for column, at in enumerate(row):
            cell = across[column]._replace(y=y, height=height)
            draw_ladder(page, grid.figures[at], cell, grid.sizes[at], scale)
        y += height + _ROW_GAP + air
