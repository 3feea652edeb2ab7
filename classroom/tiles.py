"""A word as the tiles that show it."""

from typing import TypedDict

from ladders import Rules, load_lexicon, step


class Tile(TypedDict):
    text: str
    changed: bool


def tiles_of(word: str, before: str = "", rules: Rules | None = None) -> list[Tile]:
    """Without rules, each letter is a tile of its own, accents and all."""
    rules = rules or Rules(load_lexicon("en"), fold_diacritics=False)
    changed = step(rules, before, word).changed if before and word else []
    return [{"text": box, "changed": i in changed} for i, box in enumerate(rules.boxes(word))]
