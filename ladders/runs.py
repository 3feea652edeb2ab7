"""The move of spelling ladders: change a run of up to four letters, and keep the rest."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ladders.grades import grading
from ladders.words import fold

RUN = "run"
LONGEST_RUN = 4


class Run(NamedTuple):
    """How many boxes a step keeps at the beginning of a word, and how many at its end."""

    head: int
    tail: int

    def places(self, word: Sequence[str]) -> range:
        """The boxes that are not kept, in either word of the step."""
        return range(self.head, len(word) - self.tail)


def fewest_kept(length: int) -> int:
    """The boxes that a run keeps of a word this long, so that the two are plainly related."""
    return max(length - LONGEST_RUN, 3 if length > 4 else 2)


def shared_ends(before: Sequence[str], after: Sequence[str]) -> Run:
    """What the words have in common at both ends, be it enough for a run or not."""
    shorter = min(len(before), len(after))
    head = tail = 0
    while head < shorter and before[head] == after[head]:
        head += 1
    while head + tail < shorter and before[-1 - tail] == after[-1 - tail]:
        tail += 1
    return Run(head, tail)


def run_between(before: Sequence[str], after: Sequence[str]) -> Run | None:
    """The run that turns one word into the other, if one does."""
    run = shared_ends(before, after)
    keeps_enough = run.head + run.tail >= fewest_kept(max(len(before), len(after)))
    return run if keeps_enough and before != after else None


def invites_blocked(language: str, word: Sequence[str], run: Run) -> bool:
    """Whether the kept letters spell a blocked word, or one fits the boxes around them."""
    gap = run.places(word)
    head, tail = fold("".join(word[: gap.start])), fold("".join(word[gap.stop :]))
    if not grading(language).blocked_folded.isdisjoint((head, tail)):
        return True
    rivals = _blocked_by_length(language).get(len(head) + len(gap) + len(tail), ())
    return any(rival.startswith(head) and rival.endswith(tail) for rival in rivals)


@cache
def _blocked_by_length(language: str) -> dict[int, list[str]]:
    """Each under the boxes that it fills: with its ß or œ as one letter, and as two."""
    by_length = defaultdict(list)
    for word in grading(language).blocked:
        for length in {len(word), len(fold(word))}:
            by_length[length].append(fold(word))
    return dict(by_length)
