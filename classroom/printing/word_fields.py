"""The Worksheet page's fields for single words of a ladder: its clue, and its sound boxes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from classroom.assignments.keys import FoundLadder
from classroom.assignments.typed_ladders import read_splits
from ladders import Rules

CLUE, BOXES = "clue", "boxes"
MAX_BOXES = 60  # characters


@dataclass(frozen=True)
class WordField:
    name: str
    word: str
    text: str
    before: str = ""  # the word above
    usual: str = ""  # what an empty field stands for


def field_name(what: str, key: Sequence[str], word: str) -> str:
    """It names the ladder by its ends, which last when others are added or removed."""
    return f"{what} {key[0]} {key[-1]} {word}"


def posted_fields(posted: Mapping[str, str], *what: str) -> dict[str, str]:
    prefixes = tuple(f"{each} " for each in what)
    return {name: text.strip() for name, text in posted.items() if name.startswith(prefixes)}


def box_fields(rules: Rules, ladder: FoundLadder, posted: Mapping[str, str]) -> list[WordField]:
    """Only a chain that she typed has them."""
    fields = []
    for word in dict.fromkeys(ladder.key) if ladder.typed and rules.graphemes else ():
        name = field_name(BOXES, ladder.key, word)
        text = posted.get(name) or " ".join(ladder.splits.get(word, ()))
        fields.append(WordField(name, word, text, usual=" ".join(rules.boxes(word))))
    return fields


def with_her_boxes(rules: Rules, ladder: FoundLadder, posted: Mapping[str, str]) -> FoundLadder:
    """Raises ValidationError for boxes that do not spell their word."""
    written = {each.word: each.text[:MAX_BOXES] for each in box_fields(rules, ladder, posted)}
    return replace(ladder, splits=read_splits(rules, ladder.key, written))
