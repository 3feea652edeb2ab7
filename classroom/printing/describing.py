"""From the engine's keys to ladders that can be printed."""

from collections.abc import Sequence

from classroom.printing.sheets import Kind, PrintedLadder, PrintedRung
from ladders import Rules, key_help


def describe(
    rules: Rules,
    key: Sequence[str],
    *,
    clues: Sequence[str] = (),
    kind: Kind = "ladder",
    hide_end: bool = False,
    shortest_steps: int | None = None,
    shortest_count: int | None = None,
) -> PrintedLadder:
    rungs = [PrintedRung(key[0], tuple(rules.spelt_boxes(key[0])))]
    for index, (word, help) in enumerate(zip(key[1:], key_help(rules, key), strict=True)):
        changed = () if help.position is None else (help.position,)
        clue = clues[index] if index < len(clues) else ""
        boxes = tuple(rules.spelt_boxes(word))
        rungs.append(PrintedRung(word, boxes, help.move, changed, clue, help.safe))
    moves = tuple(sorted(rules.moves))
    # Without a clue or a voice, nobody could find a hidden end.
    hide_end = hide_end and kind != "ladder"
    return PrintedLadder(tuple(rungs), kind, hide_end, moves, shortest_steps, shortest_count)
