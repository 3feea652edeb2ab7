"""A word as it is cut into boxes and said, in any language."""

from functools import cache
from itertools import product
from typing import NamedTuple

Sounds = tuple[str, ...]
SYLLABLE = "-"  # begins the name of a whole ending that counts as one sound: -ing


class Counting(NamedTuple):
    """One way to count a word's sounds, with the box that each lies in."""

    sounds: Sounds
    places: tuple[int, ...]


class Reading(NamedTuple):
    """One way to cut and say a word. All fields but the last have an entry for each box."""

    boxes: tuple[str, ...]
    sounds: Sounds
    names: tuple[str, ...]  # under which the box is taught with that sound
    # The ways to count the box's sounds, the finest first: x is k and s, or one. Silence is ().
    heard: tuple[tuple[Sounds, ...], ...]
    has_ending: bool  # whether the last box is one, such as -s or -ing

    @property
    def spoken(self) -> Sounds:
        """Its single sounds, which are the same for tax and tacks."""
        return tuple([sound for ways in self.heard for sound in ways[0]])

    @property
    def pairs(self) -> list[str]:
        """Each box with its sound: ow=oa."""
        return list(map("=".join, zip(self.boxes, self.sounds, strict=True)))

    @property
    def silent(self) -> list[int]:
        """The boxes that are written but not heard."""
        return [at for at, ways in enumerate(self.heard) if not ways[0]]

    @property
    def silent_letters(self) -> list[str]:
        return [self.boxes[at] for at in self.silent]

    def countings(self) -> list[Counting]:
        return _countings(self.heard)


@cache
def _countings(heard: tuple[tuple[Sounds, ...], ...]) -> list[Counting]:
    return [
        Counting(sum(ways, ()), tuple(at for at, way in enumerate(ways) for _ in way))
        for ways in product(*heard)
    ]
