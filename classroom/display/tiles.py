"""A word as the tiles that show it."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import NotRequired, Protocol, TypedDict

from ladders import RUN, Rules, load_lexicon, step
from ladders.lexicon import either_case
from ladders.moves import silent_boxes
from ladders.nonsense import is_nonsense, with_nonsense
from ladders.phonics.boxes import is_split
from ladders.rules import SAME_LETTER


class Tile(TypedDict):
    text: str
    changed: bool
    split: NotRequired[bool]
    nonsense: NotRequired[bool]
    silent: NotRequired[bool]  # written but not heard
    wide: NotRequired[bool]  # ß, œ or æ, where it counts as two letters
    wrong: NotRequired[bool]  # in a refused try


class Written(Protocol):
    """A ladder with the capitals and the sound boxes that its teacher gave it."""

    @property
    def key(self) -> list[str]: ...

    @property
    def names(self) -> list[str]: ...

    @property
    def splits(self) -> dict[str, list[str]]: ...


def as_written(rules: Rules, ladder: Written) -> Rules:
    """The rules for showing and marking this one ladder."""
    rules = with_names(with_nonsense(rules, ladder.key), ladder.key, ladder.names)
    if not ladder.splits:
        return rules
    splits = {rules.identity(word): boxes for word, boxes in ladder.splits.items()}
    return replace(rules, splits=splits)


def with_names(rules: Rules, key: Sequence[str], names: Sequence[str]) -> Rules:
    """The rules with a ladder's capitals. Where it has its own, essen is small unless named."""
    either = either_case(rules.lexicon.language) if _has_own_case(rules, names) else ()
    small = [word for word in key if word in either and word not in names]
    return replace(rules, names=names, small=small) if names or small else rules


def _has_own_case(rules: Rules, names: Sequence[str]) -> bool:
    return bool(names) or rules.moves == (RUN,)  # in spelling ladders, case is part of a word


def names_for(rules: Rules, ladder: Written, key: Sequence[str]) -> list[str]:
    """The names of a key that follows this ladder, so that each word they share keeps its case."""
    if not (ladder.key and _has_own_case(rules, ladder.names)):
        return [word for word in ladder.names if word in key]
    return capitalised_in(with_names(rules, ladder.key, ladder.names), key)


def capitalised_in(rules: Rules, key: Sequence[str]) -> list[str]:
    return [word for word in dict.fromkeys(key) if rules.shown(word) != word]


def tiles_of(word: str, before: str = "", rules: Rules | None = None) -> list[Tile]:
    """A word's tiles as it is spelt, in the rules' boxes. Without rules, one for each letter."""
    rules = rules or Rules(load_lexicon("en"), fold_diacritics=False)
    changed = step(rules, before, word).changed if before and word else []
    boxes = rules.spelt_boxes(word)
    if RUN in rules.moves and word and not word.islower():  # a spelling word keeps its capitals
        if [box.lower() for box in boxes] == list(word.lower()):
            boxes = list(word)
        elif word.istitle():
            boxes[0] = boxes[0].capitalize()
    tiles = with_silence(tiles_from(boxes, changed), rules, word)
    if rules.allows(word) and is_nonsense(rules, word):
        return [{**tile, "nonsense": True} for tile in tiles]
    return tiles


def tiles_from(boxes: Sequence[str], changed: Container[int | None]) -> list[Tile]:
    """A tile for each box, or one wide tile for two boxes that share a letter."""
    tiles: list[Tile] = []
    for at, box in enumerate(boxes):
        if box == SAME_LETTER:
            tiles[-1]["wide"] = True
            tiles[-1]["changed"] |= at in changed
        else:
            tiles.append({"text": box, "changed": at in changed})
    return tiles


def with_silence(tiles: list[Tile], rules: Rules, word: str) -> list[Tile]:
    """The word's tiles, be they filled or empty, with its silent ones marked."""
    silent = silent_boxes(rules, word)
    return [{**tile, "silent": True} if at in silent else tile for at, tile in enumerate(tiles)]


def as_drawn(tiles: list[Tile]) -> list[Tile]:
    """A split digraph (a-e) becomes two tiles, around the one that follows it."""
    drawn = list(tiles)
    for at, tile in reversed(list(enumerate(tiles))):
        if is_split(tile["text"]):
            drawn[at] = {**tile, "text": tile["text"][0], "split": True}
            drawn.insert(at + 2, {**tile, "text": "e"})
    return drawn
