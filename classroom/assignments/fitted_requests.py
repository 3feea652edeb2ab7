"""Chains that suit a lesson. Its words may allow few, and she should not have to find out which."""

from collections.abc import Collection, Iterator
from itertools import product

from ladders import Shape
from ladders.search.budget import Budget

LENGTHS = (3, 4, 2, 5, 6)  # the likeliest first
FEWEST_STEPS = 2
SECONDS_TO_FIT = 3.0  # of the processor


class Refusals:
    """What the failed searches for one request have shown. It keeps the rest few."""

    def __init__(self) -> None:
        self._budget = Budget(SECONDS_TO_FIT)
        self._offers: dict[tuple[str, ...], list[Shape | None]] = {}

    def note(self, focus: list[str], nearest: Shape | None) -> None:
        self._offers.setdefault(tuple(focus), []).append(nearest)

    def leave_hope_for(self, shape: Shape, focus: list[str]) -> bool:
        """Not if the focus makes no chain at all. Once time is up, only for what was offered."""
        offers = self._offers.get(tuple(focus))
        if not offers:
            return True
        if offers[0] is None:
            return False
        return not self._budget.is_spent() or any(
            (offer.length, offer.steps) == (shape.length, shape.steps)
            and offer.count >= shape.count
            for offer in offers
            if offer
        )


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
