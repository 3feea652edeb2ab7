"""What is to be printed, as plain data: no positions, no database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from django.utils.translation import gettext_noop

from classroom.display.page_layout import Origin
from classroom.display.special_steps import special_notes
from classroom.errors import Refusal
from classroom.kinds import CARROLL, KINDS
from classroom.kinds.base import Kind
from classroom.kinds.spelling import kept_letters
from ladders import RUN, Message, Rules, key_help, step
from ladders.grades import BLANK
from ladders.library import is_library_key
from ladders.moves import silent_boxes
from ladders.nonsense import is_nonsense
from ladders.reading import is_read
from ladders.special_steps import special_step

Help = Literal["none", "box", "fill"]
Paper = Literal["a4", "letter"]

PER_PAGE = (1, 2, 4, 6)
MAX_PAGES = 500
MAX_SPARE = 10
MAX_TITLE = 200
MAX_INSTRUCTIONS = 600
MAX_NAME = 250


class CannotPrint(Refusal):
    """Pages that cannot be laid out or drawn. It takes an untranslated sentence and its values."""

    def __init__(self, template: str, **params: object) -> None:
        super().__init__(Message(template, params))


class NothingToPrint(CannotPrint):
    """There is no ladder, or no pupil. A booklet goes on without such a day."""


@dataclass(frozen=True)
class PrintedRung:
    """One word of a key, as `Rules.shown` and `spelt_boxes` give it. `changed` indexes `boxes`."""

    word: str
    boxes: tuple[str, ...]
    move: str | None = None
    changed: tuple[int, ...] = ()
    clue: str = ""
    # False when the word with one letter missing would invite a rude guess.
    safe_to_fill: bool = True
    special: str = ""  # what the pupil is told where a typed ladder leaves the rules
    is_read: bool = False  # the change is named, and the pupil reads the word
    is_nonsense: bool = False
    silent: tuple[int, ...] = ()  # the boxes that are not heard
    # In a spelling ladder: the letters that stand in its boxes, with `BLANK` for an empty one.
    kept: str = ""
    filled: str = ""  # the same, with the most help
    picture: str = ""  # the name of one that stands for the clue


@dataclass(frozen=True)
class PrintedLadder:
    """A key from its start word to its end word, and what the teacher should know about it."""

    rungs: tuple[PrintedRung, ...]
    kind: str = CARROLL.name
    hide_end: bool = False
    # The moves allowed besides changing a letter.
    moves: tuple[str, ...] = ()
    shortest_steps: int | None = None
    shortest_count: int | None = None
    is_missed_words: bool = False
    accents_count: bool = False
    origin: Origin | None = field(default=None, compare=False)  # only an assignment's have one
    is_from_library: bool = False

    @property
    def is_word_list(self) -> bool:
        return not self.rungs[0].word

    @property
    def steps(self) -> int:
        return len(self.rungs) - 1

    @property
    def to_find(self) -> tuple[PrintedRung, ...]:
        shows_end = self.ladder_kind.shows_end(hide_end=self.hide_end, par=self.steps)
        return self.rungs[1:-1] if shows_end else self.rungs[1:]

    @property
    def is_dictated(self) -> bool:
        """Whether somebody must say one of its words."""
        kind = self.ladder_kind
        untold = any(not (rung.clue or rung.picture) for rung in self.to_find)
        return kind.by_sound or (kind.speaks_unclued and untold)

    @property
    def ladder_kind(self) -> Kind:
        return KINDS[self.kind]


def printed_ladder(
    kind: Kind,
    rules: Rules,
    key: Sequence[str],
    *,
    clues: Sequence[str] = (),
    hide_end: bool = False,
    typed: bool = False,
    reading_steps: bool = False,
    shortest_steps: int | None = None,
    shortest_count: int | None = None,
) -> PrintedLadder:
    rungs = [PrintedRung(rules.shown(key[0]), tuple(rules.spelt_boxes(key[0])))]
    notes = special_notes(rules, key, any_route=kind.any_route) if typed else {}
    for index, (word, help) in enumerate(zip(key[1:], key_help(rules, key), strict=True)):
        changed: tuple[int, ...] = () if help.position is None else (help.position,)
        if kind.has_pictures and help.move == RUN:
            changed = tuple(step(rules, key[index], word).changed)
        clue = clues[index] if index < len(clues) else ""
        boxes = tuple(rules.spelt_boxes(word))
        move = None if typed and special_step(rules, key[index], word) else help.move
        special = notes.get(index + 1, "")
        rungs.append(PrintedRung(rules.shown(word), boxes, move, changed, clue, help.safe, special))
    if kind.asks_her_words and key[0]:
        rungs[1:] = _with_kept_letters(rules, key, rungs[1:])
    moves = tuple(sorted(rules.moves))
    rungs = [
        replace(
            each,
            is_read=reading_steps and is_read(at),
            is_nonsense=is_nonsense(rules, key[at]),
            silent=tuple(silent_boxes(rules, key[at])),
            picture=kind.pictures(rules.lexicon).get(key[at], ""),
        )
        for at, each in enumerate(rungs)
    ]
    return PrintedLadder(
        tuple(rungs),
        kind.name,
        hide_end,
        moves,
        shortest_steps,
        shortest_count,
        accents_count=not rules.fold_diacritics,
        is_from_library=is_library_key(key, rules.lexicon.language),
    )


def _with_kept_letters(
    rules: Rules, key: Sequence[str], rungs: Sequence[PrintedRung]
) -> list[PrintedRung]:
    kept, filled = (
        ["".join(box or BLANK for box in row) for row in kept_letters(rules, key, fill=fill)]
        for fill in (False, True)
    )
    return [replace(rung, kept=kept[at], filled=filled[at]) for at, rung in enumerate(rungs)]


@dataclass(frozen=True)
class Sheet:
    """What one pupil is handed. It may take several pages."""

    ladders: tuple[PrintedLadder, ...]
    help: Help = "none"
    name: str = ""
    link: str = ""
    pupil: int | None = None

    @property
    def is_spelling(self) -> bool:
        return all(ladder.ladder_kind.asks_her_words for ladder in self.ladders)


@dataclass(frozen=True)
class Worksheet:
    """One sheet to photocopy, or a class pack of named sheets."""

    sheets: tuple[Sheet, ...]
    title: str = ""
    instructions: str = ""
    language: str = "en"
    paper: Paper = "a4"
    # None: as many as leave the boxes a comfortable size.
    per_page: int | None = None
    spare: int = 0
    name_line: bool = True
    capitals: bool = True
    large_print: bool = False
    key: bool = False
    # The climber, handwriting lines in big boxes, and tiles to cut out.
    youngest: bool = False
    # The answers at the foot of each page, below a fold.
    adult_strip: bool = False

    def __post_init__(self) -> None:
        if not self.sheets or not all(sheet.ladders for sheet in self.sheets):
            raise NothingToPrint(gettext_noop("There is no ladder to print."))
        if self.per_page not in (None, *PER_PAGE):
            raise CannotPrint(gettext_noop("A page holds 1, 2, 4 or 6 ladders."))
        if not 0 <= self.spare <= MAX_SPARE:
            raise CannotPrint(
                gettext_noop("Choose from 0 to %(most)s spare rungs."), most=MAX_SPARE
            )
        check_length(self.title, MAX_TITLE)
        check_length(self.instructions, MAX_INSTRUCTIONS)
        for sheet in self.sheets:
            check_length(sheet.name, MAX_NAME)


def page_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a form's or a command's options that a Worksheet takes as they are."""
    names = ("title", "instructions", "paper", "per_page", "spare", "name_line", "capitals")
    # Older orders lack these.
    later = {name: options.get(name, False) for name in ("youngest", "adult_strip")}
    return {name: options[name] for name in (*names, "large_print", "key")} | later


def check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise CannotPrint(
            gettext_noop("“%(text)s…” is too long to print. Keep it to %(most)s characters."),
            text=text[:30],
            most=most,
        )


def check_page_count(pages: int, most: int) -> None:
    if pages > most:
        raise CannotPrint(
            gettext_noop(
                "That is more than %(most)s pages. Print fewer ladders or pupils at a time, "
                "or put more ladders on a page."
            ),
            most=most,
        )
