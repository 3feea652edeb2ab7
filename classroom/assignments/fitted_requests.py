"""Chains that suit a lesson. Its words may allow few, and she should not have to find out which."""

from collections.abc import Collection, Iterator
from itertools import product

from ladders import Shape

LENGTHS = (3, 4, 2, 5, 6)  # the likeliest first
FEWEST_STEPS = 2


def next_best(
    asked: Shape, focus: list[str], flexible: Collection[str]
) -> Iterator[tuple[Shape, list[str]]]:
    """The shapes and focuses to try when what was asked cannot be met.

    Another length comes before shorter chains, those before fewer, and the focus goes last.
    """
    lengths = dict.fromkeys([asked.length, *(LENGTHS if "length" in flexible else ())])
    fewest = FEWEST_STEPS if "steps" in flexible else asked.steps
    focuses = [focus, []] if focus and "focus" in flexible else [focus]
    counts = dict.fromkeys([asked.count, 1] if flexible else [asked.count])
    for other_focus, count, steps, length in product(
        focuses, counts, range(asked.steps, fewest - 1, -1), lengths
    ):
        shape = Shape(length, steps, count)
        if (shape, other_focus) != (asked, focus):
            yield shape, other_focus
