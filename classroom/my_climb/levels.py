"""How hard a pupil's next ladder is, measured from the work that her class is set."""

from collections.abc import Sequence
from typing import NamedTuple

from classroom.models import ClimbLadder, HelpLevel


class Level(NamedTuple):
    steps: int
    extra_length: int  # letters or sounds, beside the words of her class
    help_level: str | None  # None for what her teacher gives her


LEVELS = {
    1: Level(2, -1, HelpLevel.FILL),
    2: Level(3, 0, HelpLevel.BOX),
    3: Level(3, 0, None),
    4: Level(4, 0, None),
    5: Level(5, 0, HelpLevel.NONE),
    6: Level(4, 1, HelpLevel.NONE),
    7: Level(5, 1, HelpLevel.NONE),
}
FIRST_LEVEL = 3
FLAWLESS_TO_RISE = 2  # ladders in a row


def next_level(finished: Sequence[ClimbLadder]) -> int:
    """The level that follows from her latest finished ladders, given the newest first."""
    if not finished:
        return FIRST_LEVEL
    last = finished[0]
    if last.status == ClimbLadder.Status.HANDED_IN or 2 * last.right < last.asked:
        return max(last.level - 1, min(LEVELS))
    latest = finished[:FLAWLESS_TO_RISE]
    flawless = [each for each in latest if each.level == last.level and each.right == each.asked]
    return min(last.level + (len(flawless) == FLAWLESS_TO_RISE), max(LEVELS))


def help_at(level: int, usual: str) -> str:
    """Below the first level she never has less help than her teacher gives her."""
    own = LEVELS[level].help_level or usual
    return max(own, usual, key=HelpLevel.values.index) if level < FIRST_LEVEL else own
