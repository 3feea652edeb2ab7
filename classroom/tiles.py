"""A word as the tiles that show it."""

from typing import NotRequired, TypedDict

from ladders import Rules, load_lexicon, phonics, step


class Tile(TypedDict):
    text: str
    changed: bool
    split: NotRequired[bool]


def tiles_of(word: str, before: str = "", rules: Rules | None = None) -> list[Tile]:
    """Without rules, each letter is a tile of its own, accents and all."""
    rules = rules or Rules(load_lexicon("en"), fold_diacritics=False)
    changed = step(rules, before, word).changed if before and word else []
    return [{"text": box, "changed": i in changed} for i, box in enumerate(rules.boxes(word))]


def as_drawn(tiles: list[Tile]) -> list[Tile]:
    """A split digraph (a-e) becomes two tiles, around the one that follows it."""
    drawn = list(tiles)
    for at, tile in reversed(list(enumerate(tiles))):
        if phonics.is_split(tile["text"]):
            drawn[at] = {**tile, "text": tile["text"][0], "split": True}
            drawn.insert(at + 2, {**tile, "text": "e"})
    return drawn
