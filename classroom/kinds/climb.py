"""A ladder in progress. Each kind's subclass holds its rules of play, and needs no database."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from django.utils.translation import gettext as _

from classroom.display.board import BoardRung, ResultFigure
from classroom.errors import Refusal
from classroom.kinds.both_ends import backwards
from ladders import MAX_LETTERS, Rules, WordVerdict, full_marks, load_lexicon, score, split_words
from ladders.suitability import is_unrepeatable

MAX_LADDER_WORDS = 60


class FirstTry(StrEnum):
    """How a clued or dictated word went. A rung that has not been tried holds ""."""

    RIGHT = "right"
    WRONG = "wrong"
    HINT = "hint"  # given by a hint, whatever was typed before or after


@dataclass(frozen=True)
class Task:
    """One ladder to climb, with the options that bear on it."""

    start: str
    end: str
    key: list[str]
    # The rules of marking, given the words that the avoid-list must not count against.
    rules_sparing: Callable[[Iterable[str]], Rules] = field(compare=False)
    seed: int | None = None  # keeps shuffled tiles in place
    typed: bool = False  # by the teacher, so the key may leave the rules
    is_test: bool = False
    gives_hints: bool = True
    shows_end: bool = True
    reading_steps: bool = False
    keep_accents: bool = False
    strict_marks: bool = False
    marks_per_word: bool = True

    @cached_property
    def rules(self) -> Rules:
        return self.rules_sparing(self.key)

    @cached_property
    def from_the_end(self) -> "Task":
        """The same ladder, backwards."""

        def rules_sparing(words: Iterable[str]) -> Rules:
            return backwards(self.rules if words is key else self.rules_sparing(words))

        key = self.key[::-1]
        return replace(self, start=self.end, end=self.start, key=key, rules_sparing=rules_sparing)

    @property
    def par(self) -> int:
        return len(self.key) - 1

    def same(self, word: str, other: str) -> bool:
        return self.rules.identity(word) == self.rules.identity(other)

    def index_in(self, words: list[str], word: str) -> int | None:
        return next((i for i, other in enumerate(words) if self.same(other, word)), None)


class CheckedWord(NamedTuple):
    verdict: WordVerdict
    before: str  # the word that it was compared with
    change: tuple[str, int] | None  # for reports: the word and box of a one-box change


class Miss(NamedTuple):
    """A refused word, on a rung that still waits."""

    position: int
    word: str
    faults: list[str]


class HintedWord(NamedTuple):
    position: int  # that it is written on
    word: str
    detour: int = 0  # the steps that its way adds in order to keep to everyday words


@dataclass
class Climb(ABC):
    task: Task
    ladder: list[str]
    faults: list[list[str]]
    first_tries: list[str] = field(default_factory=list)
    hints: int = 0
    refused_in_a_row: int = 0
    finished: bool = False
    hint_detour: int = 0  # the longest that a hint has led onto; those steps cost no mark
    # The words built upward from the end word, in that order, until they join the ladder.
    lower: list[str] = field(default_factory=list)
    lower_faults: list[list[str]] = field(default_factory=list)

    # Whether each word is sent for a numbered rung, and so can never land on another.
    has_numbered_rungs: ClassVar[bool]
    longest_word: ClassVar[int] = MAX_LETTERS  # that a test lets stand

    @classmethod
    @abstractmethod
    def begin(cls, task: Task) -> Self: ...

    # Climbing

    @property
    @abstractmethod
    def at_end(self) -> bool: ...

    @abstractmethod
    def position_for_word(self, wanted: int | None, *, may_overwrite: bool) -> int | None:
        """Where the next word goes, or None if there is no place for it."""

    @abstractmethod
    def check(self, position: int, word: str) -> CheckedWord: ...

    @abstractmethod
    def place(self, position: int, word: str, faults: list[str]) -> None: ...

    @abstractmethod
    def position_to_go_back_to(self, wanted: int | None, word: str) -> int | None:
        """What an undo that names this position or word means, or None if it means nothing."""

    @abstractmethod
    def go_back(self, position: int) -> None: ...

    @abstractmethod
    def next_hint(self, wanted: int | None) -> HintedWord | None: ...

    @abstractmethod
    def is_past_slip(self, position: int, *, has_moved_since: bool) -> bool:
        """Whether the pupil has got past a word that was refused at this position."""

    @abstractmethod
    def note_try(self, position: int, outcome: FirstTry) -> None: ...

    @property
    def has_two_ends(self) -> bool:
        """Whether it can now be built upward from the end word too."""
        return False

    def part(self, *, upward: bool) -> Self:
        """The climb to judge and make a move on. After a move, hand it to `keep`."""
        return self

    def keep(self, part: Self) -> None:  # noqa: B027
        """Take over what was done to a `part`."""

    def join(self, *, by_a_step: bool) -> None:  # noqa: B027
        """Make one ladder of the two parts, if they meet."""

    @staticmethod
    def split(text: str) -> list[str]:
        """The words that a teacher has typed in from a sheet."""
        return split_words(text)

    @abstractmethod
    def words_from_paper(self, written: list[str]) -> list[str]:
        """The words to enter for those written after the start, with any that the sheet prints."""

    # Scoring

    @property
    def valid(self) -> bool:
        return self.at_end and not any(self.faults)

    @property
    def full_marks(self) -> int:
        # No word list has a say in them, so none is loaded.
        rules = Rules(load_lexicon("en"), fold_diacritics=not self.task.keep_accents)
        return full_marks(rules, self.task.start, self.task.end)

    def marks(self, full: int) -> int:
        """Carroll's marks for the whole ladder."""
        rungs = zip(self.ladder[1:] + self.lower, self.faults[1:] + self.lower_faults, strict=True)
        return score(
            full=full,
            par=self.task.par + self.hint_detour,
            steps=len(self.ladder) - 1,
            valid=self.valid,
            faultless_steps=sum(1 for word, faults in rungs if word and not faults),
            strict=self.task.strict_marks,
            hints=self.hints,
        )

    # Showing

    @property
    def shows_faults(self) -> bool:
        return self.finished or not self.task.is_test

    def word_asked_at(self, position: int) -> str:
        """The one right word for this rung, or "" if there may be several."""
        return ""

    def hides(self, position: int) -> bool:
        """Whether a rude word stands there, from paper or a test, which did not refuse it."""
        faults = self.faults[position]
        if self.shows_faults:
            return is_unrepeatable(self.ladder[position], faults, self.word_asked_at(position))
        return "blocked" in faults  # hiding a made-up word would tell that it is wrong

    @abstractmethod
    def complete_rungs(self, rungs: list[BoardRung], help_level: str) -> None:
        """Add to the written rungs whatever else the board shows on them."""

    def help_with_tiles(self, rungs: list[BoardRung], miss: Miss | None) -> None:  # noqa: B027
        """Add the tiles on offer, what is carried down, and what is kept of a miss."""

    def miss_in_words(self, rungs: list[BoardRung], miss: Miss) -> str:
        """A verdict that fits better than the sentences of its faults, or "" for those."""
        return ""

    @abstractmethod
    def special_notes(self) -> dict[int, str]:
        """What the pupil must be told where a typed key leaves the rules, by position."""

    def next_and_goal(self, help_level: str) -> tuple[BoardRung | None, BoardRung | None]:
        """The rungs below the written ones: an empty one to type on, and the end word."""
        return None, None

    @abstractmethod
    def summary(self, marks: ResultFigure) -> tuple[str | None, list[ResultFigure]]:
        """A finished ladder's praise, if it has earned any, and its figures."""


def require_room(words: list[str], limit: int) -> None:
    if len(words) > limit:
        sentence = _("This ladder has room for %(limit)s words after the start.") % {"limit": limit}
        raise Refusal(
            _("This ladder has room for one word after the start.") if limit == 1 else sentence
        )
