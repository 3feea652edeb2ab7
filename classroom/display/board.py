"""What the ladder board draws. Assignments and free play both describe themselves in it."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from classroom.display.tiles import Tile, tiles_from, tiles_of
from classroom.languages import say
from ladders import Rules, StepHelp, against_par, explain
from ladders.suitability import UNKNOWN_WORD, is_unrepeatable

HIDDEN_LETTER = "•"


class HelpLevel(TextChoices):
    """From least help to most."""

    NONE = "none", gettext_lazy("Empty boxes")
    BOX = "box", gettext_lazy("A box on the letter that changes")
    FILL = "fill", gettext_lazy("Every letter filled in but that one")


class BoardReading(TypedDict):
    """A word that is to be read, and not spelt."""

    tiles: list[Tile]
    choices: list[str]  # to be spoken, never shown; without any, the word is built and read aloud


class BoardRung(TypedDict):
    """A written word, or with `word` empty, a rung that waits for one."""

    word: str
    tiles: list[Tile]  # when waiting: blank, or what the help shows
    note: NotRequired[str]  # the kind of move, or what is wrong with the word
    faulty: NotRequired[bool]
    clue: NotRequired[str]
    picture: NotRequired[str]  # the address of one that stands for the clue
    given: NotRequired[bool]
    final: NotRequired[bool]  # once written, it is not offered for changing
    offered: NotRequired[list[str]]  # grapheme tiles to build the word from
    carried: NotRequired[list[str]]  # the boxes of the word above, to change with those tiles
    tried: NotRequired[list[Tile]]  # the last try, box by box, with the wrong ones marked
    speak: NotRequired[str]
    read: NotRequired[BoardReading]
    earliest: NotRequired[int]  # of a goal that is also the start: the fewest steps to it


class BoardVerdict(TypedDict):
    tone: str  # "success", "error" or "info"
    text: str
    word: NotRequired[str]  # a refused word, to put back for mending
    position: NotRequired[int]  # with set words: the rung that it was refused on
    upward: NotRequired[bool]  # it was refused on the lower part


class ResultFigure(TypedDict):
    label: str
    value: str


class BoardResult(TypedDict):
    solved: bool
    headline: str
    figures: list[ResultFigure]
    note: str


class LowerPart(TypedDict):
    """What is built upward from the end word."""

    rungs: list[BoardRung]  # the end word first
    next: BoardRung | None  # None once the ladder is over


class Board(TypedDict):
    rungs: list[BoardRung]
    next: BoardRung | None  # the empty rung to type on; None with set words, or at the end
    goal: BoardRung | None
    lower: NotRequired[LowerPart]  # while a ladder with two ends has a gap
    verdict: BoardVerdict | None
    result: BoardResult | None
    key: list[BoardRung] | None


def written(rules: Rules, ladder: Sequence[str]) -> list[BoardRung]:
    pairs = zip(["", *ladder], ladder, strict=False)
    return [{"word": word, "tiles": tiles_of(word, before, rules)} for before, word in pairs]


def waiting(size: int, help_: StepHelp | None = None, *, fill: bool = False) -> BoardRung:
    """An empty rung. Letters are not filled in where they would invite a rude word."""
    if help_ is None:
        return {"word": "", "tiles": [{"text": "", "changed": False} for _box in range(size)]}
    boxes = help_.spelt if fill and help_.safe else [""] * len(help_.pattern)
    tiles = tiles_from(boxes, changed=[help_.position])
    return {"word": "", "tiles": tiles, "note": _help_in_words(help_)}


def _help_in_words(help_: StepHelp) -> str:
    if help_.move == "change" and help_.position is not None:
        return _("Change box %(number)s.") % {"number": help_.position + 1}
    return move_in_words(help_.move) if help_.move else ""


def move_in_words(move: str) -> str:
    return {
        "change": _("Change a letter."),
        "add": _("Add a letter."),
        "drop": _("Drop a letter."),
        "run": _("Change a part of the word."),
        "rearrange": _("Put the letters in another order."),
    }[move]


def faults_in_words(rules: Rules, before: str, word: str, faults: Sequence[str]) -> str:
    if "not_a_word" in faults and is_unrepeatable(word, faults):
        return say(UNKNOWN_WORD)
    shown = ["blocked"] if "blocked" in faults else faults  # other sentences might repeat it
    return " ".join(say(explain(rules, before, word, fault)) for fault in shown)


def refusal(
    rules: Rules, before: str, word: str, faults: Sequence[str], asked: str = ""
) -> BoardVerdict:
    text = faults_in_words(rules, before, word, faults)
    kept = "" if is_unrepeatable(word, faults, asked) else word
    return {"tone": "error", "text": text, "word": kept}


def praise(rules: Rules, word: str) -> BoardVerdict:
    return {"tone": "success", "text": _("Yes, “%(word)s” fits.") % {"word": rules.shown(word)}}


def headline(steps: int, par: int) -> str:
    if steps < par:
        return _("Under par. Amazing!")
    return _("Right on par. Well done!") if steps == par else _("You made it!")


def step_figures(steps: int, par: int) -> list[ResultFigure]:
    against = _("par") if steps == par else against_par(steps, par)
    return [
        {"label": _("Steps"), "value": str(steps)},
        {"label": _("Against par %(par)s") % {"par": par}, "value": against},
    ]


def marks_figure(marks: int, full: int) -> ResultFigure:
    return {"label": _("Marks"), "value": f"{marks} / {full}"}


def hints_note(hints: int) -> str:
    sentence = ngettext("You took %(count)s hint.", "You took %(count)s hints.", hints)
    return sentence % {"count": hints} if hints else ""
