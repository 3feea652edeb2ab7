"""Which boxes a ladder shows, and what stands in them, at each help level.

Only `pupil_figure` stands between a key and a pupil's page: what it leaves out is not printed.
"""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Literal

from django.utils.translation import gettext as _

from classroom.display.board import move_in_words
from classroom.display.chain_steps import change_in_words
from classroom.display.page_layout import Box, Origin
from classroom.printing.page import one_line
from classroom.printing.sheets import Help, PrintedLadder, PrintedRung
from ladders.hints import without_box
from ladders.reading import named_change
from ladders.rules import SAME_LETTER


@dataclass(frozen=True)
class Row:
    # An empty string is an empty box.
    cells: tuple[str, ...]
    role: Literal["given", "rung", "spare"] = "rung"
    heavy: tuple[int, ...] = ()
    # The two boxes of each split digraph.
    links: tuple[tuple[int, int], ...] = ()
    note: str = ""
    silent: tuple[int, ...] = ()
    picture: str = ""  # its name

    def is_wide(self, column: int) -> bool:
        """Whether this box and the next are one, for a ß or œ that counts as two letters."""
        return SAME_LETTER in self.cells[column + 1 : column + 2]

    @property
    def boxes(self) -> tuple[Box, ...]:
        return tuple(
            Box(
                cell,
                1 + wide,
                at in self.heavy or (wide and at + 1 in self.heavy),
                at in self.silent,
            )
            for at, cell in enumerate(self.cells)
            for wide in [self.is_wide(at)]
            if cell != SAME_LETTER
        )


@dataclass(frozen=True)
class LadderFigure:
    """A ladder as it is drawn."""

    number: int
    rows: tuple[Row, ...]
    has_clues: bool = False
    caption: str = ""
    origin: Origin | None = None  # where a pupil answers a stored ladder

    @property
    def columns(self) -> int:
        return max(len(row.cells) for row in self.rows)

    @property
    def has_notes(self) -> bool:
        return any(row.note for row in self.rows)

    @property
    def has_pictures(self) -> bool:
        return any(row.picture for row in self.rows)

    @property
    def has_links(self) -> bool:
        return any(row.links for row in self.rows)


def pupil_figure(
    ladder: PrintedLadder, number: int, help: Help, spare: int, capitals: bool
) -> LadderFigure:
    start, *rest = (_answer_row(ladder, rung, capitals) for rung in ladder.rungs)
    any_route = ladder.ladder_kind.any_route
    widest = max(len(row.cells) for row in (start, *rest))
    rows = [replace(start, role="given")]
    for rung, row in zip(ladder.rungs[1:], rest, strict=True):
        if any_route and help == "none":
            row = replace(row, note=one_line(f"{rung.clue} {rung.special}"))
        if help == "none":
            row = replace(row, heavy=())
        if len(rows) > len(ladder.to_find):
            # A clued or dictated ladder has one route, so it has no use for spare rungs.
            rows += [Row(("",) * widest, "spare")] * (spare if any_route else 0)
            rows.append(replace(row, role="given"))
            break
        if rung.is_read:
            rows.append(_reading_row(ladder.rungs[len(rows) - 1], rung, row))
        elif help == "fill" and row.heavy and rung.safe_to_fill:
            cells = tuple(reduce(without_box, row.heavy, list(row.cells)))
            rows.append(replace(row, cells=cells))
        elif help == "none" and any_route:
            # Another route may pass through words of other lengths.
            rows.append(Row(("",) * widest, note=row.note))
        else:
            rows.append(replace(row, cells=("",) * len(row.cells)))
    has_clues = any(rung.clue for rung in ladder.rungs)
    return LadderFigure(number, tuple(rows), has_clues, origin=ladder.origin)


def _reading_row(before: PrintedRung, rung: PrintedRung, answer: Row) -> Row:
    """Only the new letters are printed. Naming the old ones would give away the word above."""
    change = named_change(before.boxes, rung.boxes)
    boxes = [box for box, _letters in _in_writing_order(rung.boxes)]
    new = tuple(at for at, box in enumerate(boxes) if box in change.boxes)
    cells = tuple(cell if at in new else "" for at, cell in enumerate(answer.cells))
    taken_away = "" if new else change_in_words(before.boxes, rung.boxes)
    note = one_line(f"{taken_away} {_('Read it.')} {answer.note}")
    return replace(answer, cells=cells, heavy=new, note=note)


def key_figure(ladder: PrintedLadder, number: int, capitals: bool, caption: str) -> LadderFigure:
    rows = [_answer_row(ladder, rung, capitals) for rung in ladder.rungs]
    rows[0], rows[-1] = replace(rows[0], role="given"), replace(rows[-1], role="given")
    return LadderFigure(number, tuple(rows), any(rung.clue for rung in ladder.rungs), caption)


def _answer_row(ladder: PrintedLadder, rung: PrintedRung, capitals: bool) -> Row:
    written = _in_writing_order(rung.boxes)
    boxes = [box for box, _letters in written]
    changed = rung.changed if rung.move in ("change", "add") else ()
    special = rung.special
    if ladder.ladder_kind.by_sound:  # the boxes show whether a sound comes or goes
        remark = _("A nonsense word!") if rung.is_nonsense else ""
    elif ladder.ladder_kind.has_pictures:  # for a child who cannot read yet
        is_told = rung.picture or rung.clue or rung is ladder.rungs[0]
        remark, special = "" if is_told else _("Listen to the word."), ""
        changed = rung.changed if rung.move else ()
    else:
        remark = move_in_words(rung.move) if ladder.moves and rung.move else ""
    return Row(
        cells=tuple(in_capitals(letters) if capitals else letters for _box, letters in written),
        heavy=tuple(at for at, box in enumerate(boxes) if box in changed),
        links=tuple((boxes.index(box), at) for at, box in enumerate(boxes) if box in boxes[:at]),
        note=one_line(f"{rung.clue} {remark} {special}"),
        silent=tuple(at for at, box in enumerate(boxes) if box in rung.silent),
        picture=rung.picture,
    )


def _in_writing_order(boxes: tuple[str, ...]) -> list[tuple[int, str]]:
    """c, a-e, k, s is written c, a, k, e, s. Each part comes with the index of its box."""
    written: list[tuple[int, str]] = []
    waiting: list[tuple[int, str]] = []
    for index, box in enumerate(boxes):
        first, _dash, last = box.partition("-")
        written += [(index, first), *waiting]
        waiting = [(index, last)] if last else []
    return written + waiting


def in_capitals(letters: str) -> str:
    # "ß".upper() is two letters, and would take two boxes.
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in letters)
