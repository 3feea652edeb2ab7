"""What spares a child taps on a rung with one right word: tiles that are carried down or kept."""

from django.utils.translation import gettext as _

from classroom.display.board import BoardRung
from classroom.display.tiles import Tile, tiles_of
from ladders import Rules, is_rude
from ladders.near_misses import laid_over, may_carry, may_keep

MISSES_FOR_FEWER_TILES = 2
NEAR = 0.6  # the share of its boxes that a near miss has right


def carry_down(rules: Rules, above: BoardRung, rung: BoardRung) -> None:
    """Start a rung of tiles from the word above as it is shown, which tells nothing new."""
    shown = [tile["text"] for tile in above["tiles"]]
    boxes, size = [box.lower() for box in shown], len(rung["tiles"])
    is_blank = not any(tile["text"] for tile in rung["tiles"])
    is_near = above["word"] and abs(len(boxes) - size) <= 1
    if not (is_blank and is_near and may_carry(rules, boxes, size, rung["offered"])):
        return
    # A box to add is drawn empty: where the help points, else at the end.
    gap = next((at for at, tile in enumerate(rung["tiles"]) if tile["changed"]), len(boxes))
    if len(boxes) >= size or may_keep(rules, [*boxes[:gap], "", *boxes[gap:]]):
        rung["carried"] = shown


def marked_try(rules: Rules, asked: str, tried: str, *, if_near: bool) -> list[Tile] | None:
    """The try in the boxes of the asked word, with the wrong ones marked.

    None if it has nothing to keep, or with `if_near` too little; or if it might be rude.
    """
    tiles = tiles_of(asked, "", rules)
    wanted = [rules.identity(tile["text"]) for tile in tiles]
    given = None if is_rude(tried, asked) else laid_over(rules, wanted, tried)
    if given is None:
        return None
    kept = [box if box == hers else "" for box, hers in zip(wanted, given, strict=True)]
    right = sum(map(bool, kept))
    least = len(kept) * NEAR if if_near else 1
    if not least <= right < len(kept) or not may_keep(rules, kept):
        return None
    return [
        tile if box else {**tile, "text": hers, "wrong": True}
        for tile, box, hers in zip(tiles, kept, given, strict=True)
    ]


def offer_fewer(rules: Rules, asked: str, rung: BoardRung, misses: int) -> None:
    """Leave the tiles that are still needed and one other; after one more miss, no other."""
    if misses < MISSES_FOR_FEWER_TILES:
        return
    boxes = [rules.identity(tile["text"]) for tile in tiles_of(asked, "", rules)]
    tried = rung.get("tried", [])
    needed = {box for box, tile in zip(boxes, tried, strict=False) if tile.get("wrong")}
    needed = needed or set(boxes)
    offered = {rules.identity(tile): tile for tile in rung["offered"]}
    if not needed.issubset(offered):  # ß, where it is offered as s and s
        return
    used = {*boxes, *(tile["text"] for tile in tried)}
    spares = [tile for tile in offered if tile not in used]
    staying = {*needed, *spares[: int(misses == MISSES_FOR_FEWER_TILES)]}
    rung["offered"] = [tile for tile in rung["offered"] if rules.identity(tile) in staying]


def mending_in_words(tried: list[Tile]) -> str:
    wrong = [tile for tile in tried if tile.get("wrong")]
    if len(wrong) > 1:
        return _("Not yet. Mend the marked boxes.")
    return _("Nearly! Mend the marked box.") if wrong[0]["text"] else _("Nearly! One box is empty.")
