"""Graphemes as they stand in boxes, in any language."""

from collections.abc import Sequence


def letters_of(name: str) -> str:
    """What a box or a tile shows of something taught: "ea" of "ea=e"."""
    return name.partition("=")[0]


def is_split(grapheme: str) -> bool:
    return len(grapheme) == 3 and grapheme.endswith("-e")


def spell(boxes: Sequence[str]) -> str:
    """Join boxes into a word. The e of a split digraph goes after the box that follows it."""
    letters = ""
    owed = ""
    for box in boxes:
        letters += (box[0] if is_split(box) else box) + owed
        owed = "e" if is_split(box) else ""
    return letters + owed
