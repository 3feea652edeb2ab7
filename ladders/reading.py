"""Reading steps of a chain: the change that is named, and spoken words to choose from."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ladders.generate.chains import PhonicsWalker
from ladders.moves import silent_boxes, sound_alike
from ladders.phonics.boxes import spell
from ladders.rules import Rules
from ladders.runs import shared_ends

CHOICES = 3


class NamedChange(NamedTuple):
    """The letters that a step takes out and puts in. Either may be empty."""

    old: str
    new: str
    after: str  # the grapheme before them; empty at the start of the word
    boxes: range  # those of the new word that hold `new`


def is_read(position: int) -> bool:
    """Whether this rung of a mixed chain is read. Spelling comes first, and the two take turns."""
    return position > 0 and position % 2 == 0


def named_change(before: Sequence[str], after: Sequence[str]) -> NamedChange:
    """What differs between two words' boxes."""
    before, after = ([box.lower() for box in boxes] for boxes in (before, after))
    head, tail = shared_ends(before, after)
    old, new = before[head : len(before) - tail], after[head : len(after) - tail]
    neighbour = _written(after[head - 1 : head]) if head else ""
    return NamedChange(_written(old), _written(new), neighbour, range(head, head + len(new)))


def _written(boxes: Sequence[str]) -> str:
    return boxes[0].replace("-", "–") if len(boxes) == 1 else spell(boxes)


def spoken_choices(rules: Rules, before: str, word: str, *, seed: int | None) -> list[str]:
    """The word and two familiar ones that sound nearly like it, shuffled; else none.

    One differs where the step changed the word, and the other elsewhere, at the vowel if it can.
    So neither the new letter nor the word before is enough: the whole word must be read.
    There are none for a word that a voice cannot be trusted to say, as with nonsense.
    """
    walker = PhonicsWalker(rules)
    if rules.level_of(word) is None or not walker.admits(word):
        return []
    random = Random(f"{seed} {before} {word}") if seed is not None else Random()
    boxes = rules.boxes(word)
    changed = named_change(rules.boxes(before), boxes).boxes
    places = {
        other: named_change(rules.boxes(other), boxes).boxes.start
        for other in walker.sounding_near(word)
        if other != before and not sound_alike(rules, other, before)
    }
    if len(places) < CHOICES - 1:
        return []
    near = list(places)
    random.shuffle(near)
    near.sort(key=lambda other: len(rules.boxes(other)) != len(boxes))
    first = min(near, key=lambda other: places[other] not in changed)
    near.remove(first)
    vowels = {at for at, box in enumerate(boxes) if rules.phonics.is_vowel(box)}
    vowels.difference_update(silent_boxes(rules, word))
    second = min(near, key=lambda w: (places[w] == places[first], places[w] not in vowels))
    return random.sample([word, first, second], CHOICES)
