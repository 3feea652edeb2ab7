"""What one step does to a word."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from operator import ne

from ladders.phonics.english import sounds
from ladders.rules import Rules
from ladders.runs import RUN, run_between


@dataclass(frozen=True)
class Step:
    move: str | None  # None if it is no legal move
    changed: list[int]  # the boxes of the later word that are new or different


def step(rules: Rules, before: str, after: str) -> Step:
    return compare(rules.boxes(before), rules.boxes(after), rules.moves)


def compare(before: Sequence[str], after: Sequence[str], moves: Collection[str]) -> Step:
    """The plainest of the moves that turns one into the other. A run keeps all but `changed`."""
    made = _single_step(before, after, moves)
    if made.move is None and RUN in moves and (run := run_between(before, after)):
        return Step(RUN, list(run.places(after)))
    return made


def _single_step(before: Sequence[str], after: Sequence[str], moves: Collection[str]) -> Step:
    changed = [at for at, (old, new) in enumerate(zip(before, after, strict=False)) if old != new]
    if len(before) == len(after):
        if len(changed) == 1:
            return Step("change", changed)
        if changed and "rearrange" in moves and sorted(before) == sorted(after):
            return Step("rearrange", changed)
        return Step(None, changed)
    at = changed[0] if changed else min(len(before), len(after))
    if "add" in moves and len(after) == len(before) + 1 and after[at + 1 :] == before[at:]:
        return Step("add", [at])
    if "drop" in moves and len(after) == len(before) - 1 and before[at + 1 :] == after[at:]:
        return Step("drop", [])
    return Step(None, [])


def sound_alike(rules: Rules, before: str, after: str) -> bool:
    """Whether steps go by sounds, and the two nodes differ in none."""
    return bool(rules.graphemes) and after in rules.grapheme_index().homophones.get(before, ())


def is_step(rules: Rules, before: str, after: str) -> bool:
    """Whether one legal move joins the two nodes."""
    return bool(compare(before, after, rules.moves).move) and not sound_alike(rules, before, after)


def keeps_sound_rule(rules: Rules, before: str, after: str) -> bool:
    """Whether the step does to the sounds what it does to the boxes, unlike cow to low.

    It holds where steps go by letters, and for an allowed word whose sounds are not known.
    """
    if not rules.graphemes:
        return True
    old, new = sounds(rules.identity(before)), sounds(rules.identity(after))
    if not (old and new):
        return True
    heard, seen = compare(old, new, rules.moves), step(rules, before, after)
    # From "now" to "know" one box changes and one sound, but not the same one.
    return heard == seen if seen.move == "change" else heard.move == seen.move


def least_steps(start: str, end: str, moves: Collection[str]) -> int:
    """The steps that no ladder between two nodes can beat."""
    if not moves:
        return sum(map(ne, start, end))
    ours, theirs = Counter(start), Counter(end)
    return max(1, (ours - theirs).total(), (theirs - ours).total())
