"""What every kind of ladder must say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, ClassVar, Self

from django.utils.translation import gettext_lazy as _

from classroom.kinds.climb import Climb
from ladders import Lexicon, Puzzle, Rules, Shape
from ladders.generate.walker import Walker
from ladders.languages import language_of

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Focus:
    """What generated ladders should practise. A kind ignores what does not apply to it."""

    aim: str = ""  # the sound that every step changes
    practise: Sequence[str] = ()  # graphemes that pupils confuse
    focus: Sequence[str] = ()  # today's graphemes, which most words hold
    nonsense: bool = False  # with made-up words among the real ones

    @classmethod
    def of(cls, asked: object) -> Self:
        """That of a request or a recipe, whose fields have the same names."""
        return cls(**{each.name: getattr(asked, each.name) for each in fields(cls)})


class Kind(ABC):
    name: str  # as it is stored, and in the API
    label: "StrOrPromise"
    description: "StrOrPromise"  # on the form for a new assignment

    # Any ladder between the ends is right, so a key is only an example, and is searched for anew
    # when the rules change. Otherwise each rung has one right word, and a key is repaired.
    any_route = False
    has_clues = False
    has_library = False  # the library's ladders are of this kind
    speaks_unclued = False  # a word without a clue is spoken, so no ladder waits for one
    has_pictures = False  # which stand for the clues of the words that have one
    by_sound = False  # a box holds a grapheme, and the words are dictated
    may_hide_end = False
    # It is planned from a list, and asks for each word of that: by voice, if it has no clue.
    asks_her_words = False
    own_moves: tuple[str, ...] = ()  # those that it always has

    # The picker: the ways of asking for ladders, the usual one first, and the templates of the
    # kind's own fields, by place. "first" is above the sources, "shape" in the row of "How many",
    # "words" takes the place of the sources,
    # "last" is below that row, and "options" below that and on the Options page, as "first" is.
    sources: ClassVar[Mapping[str, "StrOrPromise"]] = {
        "suggest": _("Suggest some"),
        "words": _("Two words"),
        "classics": _("Carroll’s classics"),
        "typed": _("Type a ladder"),
    }
    form_templates: ClassVar[Mapping[str, str]] = {"shape": "assignments/fields/letters.html"}
    draws_varied_sets = False  # its ladders are chosen to go together, so no others will do
    has_extra_moves = True  # she may tick them

    climb: type[Climb]  # how it is answered, scored and drawn on the board
    board_template: str

    sheet_title: "StrOrPromise"
    sheet_task: "StrOrPromise"

    def option_errors(self, lexicon: str, graphemes: Sequence[str]) -> dict[str, str]:
        """Why an assignment of this kind cannot have these options, by field."""
        return {}

    def usual_moves(
        self, graphemes: Collection[str], language: str, blends: bool | None
    ) -> list[str]:
        """The extra moves of a new assignment that names none."""
        return []

    def objection_to(self, source: str, preset: str) -> str | None:
        """Why ladders of this kind cannot be asked for in this way."""
        return None

    @abstractmethod
    def generate(
        self, rules: Rules, shape: Shape, focus: Focus, *, seed: int | None, exclude: Pairs = ()
    ) -> list[Puzzle]:
        """Different puzzles of exactly this shape. Raises `NoPuzzle` or `GaveUp`."""

    @abstractmethod
    def walker(self, rules: Rules, focus: Focus) -> Walker:
        """What chooses the new words when a key is repaired or varied."""

    def better_key(self, rules: Rules, key: list[str]) -> list[str] | None:
        """A key between the same ends that suits this kind better than the solver's."""
        return None

    def moves_between(self, rules: Rules, start: str, end: str) -> list[str]:
        """The extra moves to switch on for a ladder between these words."""
        return []

    def pictures(self, lexicon: Lexicon) -> Mapping[str, str]:
        """The name of the picture that stands for a word's clue, by word."""
        return {}

    def keyboard(self, lexicon: str, key: Sequence[str]) -> str:
        """The keys on the pupil's screen."""
        return "" if self.by_sound else language_of(lexicon).alphabet

    def needs_written_clues(self, rules: Rules) -> bool:
        """Whether the teacher must write every clue, since these words come with none."""
        return False

    @abstractmethod
    def shows_end(self, *, hide_end: bool, par: int) -> bool:
        """Whether the pupil is given the last word."""
