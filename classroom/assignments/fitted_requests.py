"""Chains that suit a lesson. Its words may allow few, and she should not have to find out which."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING

from ladders import NoPuzzle, Puzzle

if TYPE_CHECKING:
    from classroom.assignments.ladder_requests import LadderRequest

LENGTHS = (3, 4, 2, 5, 6)  # the likeliest first
FEWEST_STEPS = 2


def draw_fitted(
    request: "LadderRequest", draw: Callable[["LadderRequest"], list[Puzzle]]
) -> tuple["LadderRequest", list[Puzzle]]:
    """The first request like this one that can be met, and its puzzles; else its own refusal."""
    try:
        return request, draw(request)
    except NoPuzzle:
        for other in _like(request):
            try:
                return other, draw(other)
            except NoPuzzle:
                continue
        raise


def _like(request: "LadderRequest") -> Iterator["LadderRequest"]:
    """Another length comes before shorter chains, those before fewer, and the focus goes last."""
    flexible = request.flexible
    lengths = dict.fromkeys([request.length, *(LENGTHS if "length" in flexible else ())])
    fewest = FEWEST_STEPS if "steps" in flexible else request.steps
    focuses = [request.focus, []] if request.focus and "focus" in flexible else [request.focus]
    counts = dict.fromkeys([request.count, 1] if flexible else [request.count])
    for focus, count, steps, length in product(
        focuses, counts, range(request.steps, fewest - 1, -1), lengths
    ):
        other = replace(request, focus=focus, count=count, steps=steps, length=length)
        if other != request:
            yield other
