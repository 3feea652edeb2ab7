"""A ladder that is built from both ends, in assignments and in free play.

The upper part runs down from the start word, and the lower part up from the end word. The lower
part is played as a ladder of its own, backwards, and the two become one where they meet.
"""

from collections.abc import Sequence
from dataclasses import replace

from ladders import Rules, step

_OPPOSITE = {"add": "drop", "drop": "add"}


def backwards(rules: Rules) -> Rules:
    """The rules of the lower part: where a letter may be added going down, it goes going up."""
    moves = {_OPPOSITE.get(move, move) for move in rules.moves}
    return rules if moves == set(rules.moves) else replace(rules, moves=moves)


def meeting(
    rules: Rules, upper: Sequence[str], lower: Sequence[str], *, by_a_step: bool
) -> tuple[int, int] | None:
    """How many words of each part, from its own end, make the whole ladder. None if they are apart.

    They meet in a word that both have, or `by_a_step` from the last of one to that of the other.
    """
    if len(lower) < 2:
        return None  # a ladder that is built from the top alone ends when its end word is typed
    below = [rules.identity(word) for word in lower]
    for at, word in enumerate(map(rules.identity, upper)):
        if word in below:
            return at + 1, below.index(word)
    if by_a_step and step(rules, upper[-1], lower[-1]).move:
        return len(upper), len(lower)
    return None
