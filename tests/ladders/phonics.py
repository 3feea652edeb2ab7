"""A check on steps that does not use the engine's own rule."""

from itertools import product
from operator import ne

from ladders.phonics.english import ENGLISH_PHONICS


def changes_one_sound(before, after, lexicon="en"):
    """By single sounds (sunk, sulk) or by boxes (fox, fog), in any way of saying the words."""
    return any(
        len(old) == len(new) and sum(map(ne, old, new)) == 1
        for first, second in product(
            ENGLISH_PHONICS.readings(before, lexicon), ENGLISH_PHONICS.readings(after, lexicon)
        )
        for old, new in product(_counts(first), _counts(second))
    )


def _counts(reading):
    return reading.sounds, reading.spoken, " ".join(reading.sounds).replace("nk", "n k").split()
