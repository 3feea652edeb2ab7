"""The kinds of ladder. Each says how it is made, repaired, climbed, scored, shown and printed.

Other code asks the kind, and never tests which one it has. docs/development.md says how to add one.
"""

from classroom.kinds.base import Kind
from classroom.kinds.carroll import CarrollLadders
from classroom.kinds.clue import ClueLadders
from classroom.kinds.phonics import PhonicsChains
from classroom.kinds.picture import PictureLadders
from classroom.kinds.spelling import SpellingLadders
from ladders import Rules

CARROLL, CLUE, PHONICS = CarrollLadders(), ClueLadders(), PhonicsChains()
SPELLING, PICTURES = SpellingLadders(), PictureLadders()
KINDS: dict[str, Kind] = {kind.name: kind for kind in (CARROLL, CLUE, PHONICS, SPELLING, PICTURES)}
KIND_CHOICES = [(kind.name, kind.label) for kind in KINDS.values()]


def source_of_keys(kind: Kind, rules: Rules) -> Kind:
    """The kind that generates and repairs this one's keys. For her own clues, any words will do."""
    return CARROLL if kind.needs_written_clues(rules) else kind
