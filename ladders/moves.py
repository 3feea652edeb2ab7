"""What one step does to a word."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import product
from operator import ne

from ladders.phonics.readings import SYLLABLE, Reading
from ladders.rules import Rules
from ladders.runs import RUN, run_between


@dataclass(frozen=True)
class Step:
    move: str | None  # None if it is no legal move
    changed: list[int]  # the boxes of the later word that are new or different
    # Of those, the one with the new sound or letter. From play to plate, ay changes too.
    place: int | None = field(default=None, compare=False)


def step(rules: Rules, before: str, after: str) -> Step:
    """What happens from one word to the next: to its sounds with graphemes, else to its letters.

    Where the sounds of either word are not known, as of a name, its boxes stand for them.
    """
    if rules.graphemes and RUN not in rules.moves:
        old, new = readings_of(rules, before), readings_of(rules, after)
        if old and new and old != new:
            steps = [compare_sounds(*pair, rules.moves) for pair in product(old, new)]
            return next((made for made in steps if made.move), steps[0])
    return compare(rules.boxes(before), rules.boxes(after), rules.moves)


def step_between(rules: Rules, before: str, after: str) -> Step:
    """The step from one node to another."""
    if not rules.graphemes:
        return compare(before, after, rules.moves)
    word_of = rules.grapheme_index().word_of
    return step(rules, word_of(before), word_of(after))


def is_step(rules: Rules, before: str, after: str) -> bool:
    """Whether one legal move joins the two nodes."""
    return bool(step_between(rules, before, after).move)


def readings_of(rules: Rules, word: str) -> list[Reading]:
    """How the word is said. Nothing is known of one that a teacher has cut in her own way."""
    identity = rules.identity(word)
    if not rules.graphemes or identity in rules.splits:
        return []
    return rules.grapheme_index().readings(identity)


def silent_boxes(rules: Rules, word: str) -> list[int]:
    """The word's boxes that are not heard, however it is said: none in fils (fis, fil)."""
    ways = [each.silent for each in readings_of(rules, word)]
    return [at for at in ways[0] if all(at in way for way in ways)] if ways else []


def keeps_silent_letters(rules: Rules, before: str, after: str) -> bool:
    """Whether both words have the same ones. No ear can tell that one has come or gone."""
    old, new = (
        [rules.boxes(word)[at] for at in silent_boxes(rules, word)] for word in (before, after)
    )
    return old == new


def sound_alike(rules: Rules, before: str, after: str) -> bool:
    """Whether steps go by sounds, and the two words differ in none."""
    pairs = product(readings_of(rules, before), readings_of(rules, after))
    return any(old.spoken == new.spoken for old, new in pairs)


def compare_sounds(old: Reading, new: Reading, moves: Collection[str]) -> Step:
    """The rule of phonics: one sound is changed, added or dropped, however the rest is spelt.

    A box with several sounds counts as those (sunk, sulk) or as one (fox, fog). A whole ending
    gives way only to another: jumping to jumps, but not going to goat.
    """
    plain = _single_step(old.boxes, new.boxes, ())
    if plain.place is not None and _swaps_one_sound(old, new, plain.place):
        return plain  # most steps, and far quicker than what follows
    if old.spoken == new.spoken:
        return Step(None, plain.changed)
    steps = []
    for was, now in product(old.countings(), new.countings()):
        made = _single_step(was.sounds, now.sounds, moves)
        if made.move is None:
            continue
        at = _first_difference(was.sounds, now.sounds)
        if made.move == "change" and SYLLABLE in was.sounds[at][0] + now.sounds[at][0]:
            is_last = at == len(now.sounds) - 1
            if not (is_last and old.has_ending and new.has_ending):
                continue
        # Each sound that stays is paired with itself in the old word, to see if it is respelt.
        old_places = list(was.places)
        if made.move == "add":
            old_places.insert(at, 0)
        elif made.move == "drop":
            del old_places[at]
        changed = {
            place
            for number, (place, old_place) in enumerate(zip(now.places, old_places, strict=True))
            if number in made.changed or new.boxes[place] != old.boxes[old_place]
        }
        changed.update(_new_silent_boxes(old, new))
        place = None if made.place is None else now.places[made.place]
        steps.append(Step(made.move, sorted(changed), place))
    if steps:
        return min(steps, key=lambda made: (made.move != "change", len(made.changed)))
    return Step(None, _single_step(old.sounds, new.sounds, ()).changed)


def _new_silent_boxes(old: Reading, new: Reading) -> list[int]:
    """From roue to rat, the t is new although it is not heard."""
    return [at for at in new.silent if new.boxes[at] not in old.silent_letters]


def _swaps_one_sound(old: Reading, new: Reading, at: int) -> bool:
    """Whether the box has one sound, and another than before, while all the rest sounds alike."""
    was, now = old.heard, new.heard
    is_single = len(was[at]) == len(now[at]) == len(was[at][0]) == len(now[at][0]) == 1
    return (
        is_single and was[at] != now[at] and (was[:at], was[at + 1 :]) == (now[:at], now[at + 1 :])
    )


def _first_difference(before: Sequence[str], after: Sequence[str]) -> int:
    differing = (at for at, (old, new) in enumerate(zip(before, after, strict=False)) if old != new)
    return next(differing, min(len(before), len(after)))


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
            return Step("change", changed, changed[0])
        if changed and "rearrange" in moves and sorted(before) == sorted(after):
            return Step("rearrange", changed)
        return Step(None, changed)
    at = changed[0] if changed else min(len(before), len(after))
    if "add" in moves and len(after) == len(before) + 1 and after[at + 1 :] == before[at:]:
        return Step("add", [at], at)
    if "drop" in moves and len(after) == len(before) - 1 and before[at + 1 :] == after[at:]:
        return Step("drop", [])
    return Step(None, [])


def may_join(rules: Rules, start: str, end: str) -> bool:
    """Whether the moves can get from the length of one node to that of another."""
    if len(start) == len(end) or ("add" if len(start) < len(end) else "drop") in rules.moves:
        return True
    if not rules.graphemes:
        return False
    index = rules.grapheme_index()
    first, last = (
        {
            len(way.sounds)
            for each in index.readings(index.word_of(node))
            for way in each.countings()
        }
        for node in (start, end)
    )
    return not first.isdisjoint(last)


def least_steps(start: Sequence[str], end: Sequence[str], moves: Collection[str]) -> int:
    """The steps that no ladder between two nodes can beat."""
    if not moves:
        return sum(map(ne, start, end))
    ours, theirs = Counter(start), Counter(end)
    return max(1, (ours - theirs).total(), (theirs - ours).total())


def least_sound_steps(rules: Rules, start: str, end: str) -> int | None:
    """The same for two words by their sounds; None where steps go by letters or boxes."""
    pairs = product(readings_of(rules, start), readings_of(rules, end))
    counts = [
        least_steps(old.sounds, new.sounds, rules.moves)
        for first, last in pairs
        for old, new in product(first.countings(), last.countings())
        if rules.moves or len(old.sounds) == len(new.sounds)
    ]
    return max(1, min(counts)) if counts else None
