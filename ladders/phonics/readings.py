"""A word as it is cut into boxes and said, in any language."""

from typing import NamedTuple

Sounds = tuple[str, ...]


class Reading(NamedTuple):
    """One way to cut and say a word. Each field has an entry for each box."""

    boxes: tuple[str, ...]
    sounds: Sounds
    names: tuple[str, ...]  # under which the box is taught with that sound
    # The ways to count the box's sounds, the finest first: x is k and s, or one. Silence is ().
    heard: tuple[tuple[Sounds, ...], ...]

    @property
    def spoken(self) -> Sounds:
        """Its single sounds, which are the same for tax and tacks."""
        return tuple(sound for ways in self.heard for sound in ways[0])
