"""A wrong try laid over the word that was asked for, box by box."""

import re
from collections.abc import Sequence
from functools import cache

from ladders.grades import BLANK, grading
from ladders.phonics.boxes import is_split, spell
from ladders.rules import Rules
from ladders.words import fold

MOST_EXTRA_LETTERS = 3


def laid_over(rules: Rules, wanted: Sequence[str], tried: str) -> list[str] | None:
    """What the try has in each of the `wanted` boxes: "" where it leaves one out.

    Letters too many share a box with a neighbour. None for a try that is far too long.
    """
    letters = rules.identity(tried)
    if len(letters) > len(spell(wanted)) + MOST_EXTRA_LETTERS:
        return None
    ways = [rules.boxes(tried), _cut_to_fit(wanted, letters)]
    return max(
        (way for way in ways if len(way) == len(wanted)),
        key=lambda way: sum(given == box for given, box in zip(way, wanted, strict=True)),
        default=None,
    )


def _cut_to_fit(wanted: Sequence[str], letters: str) -> list[str]:
    """The letters in as many right boxes as can be. Tapped tiles n and g are no ng."""

    @cache
    def best(box: int, at: int) -> tuple[float, tuple[str, ...]]:
        if box == len(wanted):
            return (0 if at == len(letters) else float("inf")), ()
        ways = []
        for pieces, used in _openings(wanted[box : box + 2], letters[at:]):
            cost, rest = best(box + len(pieces), at + used)
            pairs = zip(pieces, wanted[box:], strict=False)
            cost += sum(
                10 + abs(len(given) - len(right)) for given, right in pairs if given != right
            )
            ways.append((cost, (*pieces, *rest)))
        return min(ways, key=lambda way: way[0])

    cost, boxes = best(0, 0)
    return [] if cost == float("inf") else list(boxes)


def _openings(boxes: Sequence[str], letters: str) -> list[tuple[tuple[str, ...], int]]:
    """What the next box may hold (a split digraph: the next two), and how many letters that is."""
    sizes = range(min(len(letters), len(boxes[0]) + MOST_EXTRA_LETTERS) + 1)
    openings: list[tuple[tuple[str, ...], int]] = [((letters[:size],), size) for size in sizes]
    if is_split(boxes[0]) and len(boxes) == 2:
        ends = (at for at in range(2, min(len(letters), 5)) if letters[at] == "e")
        openings += [((f"{letters[0]}-e", letters[1:end]), end + 1) for end in ends]
    return openings


def may_keep(rules: Rules, kept: Sequence[str]) -> bool:
    """Whether these boxes, "" for an empty one, neither show nor invite a blocked word."""
    blocked = grading(rules.lexicon.language).blocked_folded
    shown = fold(spell([box or BLANK for box in kept]))
    if not blocked.isdisjoint(shown.split(BLANK)):
        return False
    if rules.graphemes:
        return not rules.grapheme_index().invites_blocked(list(kept))
    filled = re.compile(".".join(map(re.escape, shown.split(BLANK))))
    return not any(map(filled.fullmatch, blocked))


def may_carry(rules: Rules, boxes: Sequence[str], size: int, offered: Sequence[str]) -> bool:
    """Whether no one move that brings these boxes to `size` can make a blocked word of them."""
    replaced = int(len(boxes) >= size)
    tiles = [""] if len(boxes) > size else offered
    return not any(
        rules.is_blocked(spell([*boxes[:at], tile, *boxes[at + replaced :]]))
        for at in range(len(boxes) + 1 - replaced)
        for tile in tiles
    )
