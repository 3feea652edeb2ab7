"""What a set holds, as unsaved rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import zip_longest

from classroom.display.tiles import with_names
from classroom.models import Assignment, Puzzle

MAX_ASSIGNMENTS = 200
MAX_SET_LADDERS = 2000
MAX_WORD_LISTS = 10
MAX_NAME_LENGTH = 80


@dataclass(eq=False)
class OwnWords:
    """A teacher's own word list."""

    name: str
    language: str
    words: list[str]


@dataclass
class Item:
    """One assignment of a set. It belongs to no class, and its times are by the wall clock."""

    assignment: Assignment
    puzzles: list[Puzzle]
    own_words: OwnWords | None = None
    opens: datetime | None = None
    due: datetime | None = None
    number: int = 0  # its place in the file, from 1

    @property
    def day(self) -> date | None:
        return self.opens and self.opens.date()

    def rungs(self) -> Iterator[list[tuple[str, str]]]:
        """For each ladder its words as they are shown, each with its clue."""
        for puzzle in self.puzzles:
            rules = with_names(self.assignment.display_rules, puzzle.key, puzzle.names)
            pairs = zip_longest(puzzle.key, ["", *puzzle.clues], fillvalue="")
            yield [(rules.shown(word), clue) for word, clue in pairs if word]


@dataclass
class Contents:
    name: str
    items: list[Item]
    left_out: list[str] = field(default_factory=list)  # sentences for the teacher; not stored

    @property
    def word_lists(self) -> list[OwnWords]:
        return list(dict.fromkeys(item.own_words for item in self.items if item.own_words))

    @property
    def ladder_count(self) -> int:
        return sum(len(item.puzzles) for item in self.items)

    @property
    def days(self) -> list[date]:
        return sorted({item.day for item in self.items if item.day})

    @property
    def weekdays(self) -> list[int]:
        return sorted({day.isoweekday() for day in self.days})
