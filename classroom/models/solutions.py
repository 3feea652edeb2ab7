"""The typed parts of `Puzzle.solution`, which is stored as one flat JSON object."""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, TypeVar


@dataclass(frozen=True)
class SearchResult:
    """What the last search found beside the key, or why it found none."""

    # The shortest ladders through common words, or through rarer ones where only those will do.
    count: int | None = None
    shortest_steps: int | None = None
    ladders: list[list[str]] = field(default_factory=list)  # other possible keys
    no_other: bool = False  # a swap found nothing, so the key stayed

    reason: str | None = None  # a code
    why: list[str] = field(default_factory=list)  # sentences, in the teacher's language
    wider_level: str | None = None  # a level at which there is a ladder
    lost_key: list[str] = field(default_factory=list)  # so that it can be swapped, or come back
    par: int | None = None  # of the lost key, where release 1.0 kept only that


@dataclass(frozen=True)
class Recipe:
    """How the ladder was asked for, so that a swap, a repair or a deal makes another like it."""

    # The key was made or typed with its ends, so it stays for as long as it holds.
    keeps_key: bool = field(default=False, metadata={"stored_as": "set"})
    spared: list[str] = field(default_factory=list)  # words to avoid that she typed all the same
    aim: str = ""
    practise: list[str] = field(default_factory=list)
    focus: list[str] = field(default_factory=list)
    nonsense: bool = False
    spelling: list[str] = field(default_factory=list)  # the teacher's list
    without: list[str] = field(default_factory=list)  # words that she wants kept out of the key
    passed_over: list[list[str]] = field(default_factory=list)  # library ladders' ends, by swaps


class KeyTask(StrEnum):
    SEARCH = "search"  # the best key between the same words; a chain or clue ladder is checked
    CHECK = "check"  # the same key if it still holds, else a new one
    REPAIR = "repair"  # as CHECK, but other words rather than no key
    SWAP = "swap"  # other words, of the same length and par


@dataclass(frozen=True)
class Pending:
    """What the "solve" job is to do with a puzzle that waits for it."""

    task: str = KeyTask.SEARCH
    hold: bool = False  # after a swap, keep it from pupils until it is released


Part = TypeVar("Part", SearchResult, Recipe, Pending)


def _stored_names(part: type[Part]) -> dict[str, str]:
    return {each.name: each.metadata.get("stored_as", each.name) for each in fields(part)}


def read_part(part: type[Part], solution: dict[str, Any]) -> Part:
    names = _stored_names(part).items()
    return part(**{name: solution[stored] for name, stored in names if stored in solution})


def with_part(solution: dict[str, Any], part: Part) -> dict[str, Any]:
    """The solution with this part in place of the one that it had. Defaults are not stored."""
    names, defaults = _stored_names(type(part)), vars(type(part)())
    others = {name: value for name, value in solution.items() if name not in names.values()}
    return others | {names[name]: v for name, v in vars(part).items() if v != defaults[name]}
