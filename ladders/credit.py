"""What one try at a set word shows about each of its graphemes and spelling patterns."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ladders.near_misses import laid_over
from ladders.phonics.readings import Reading
from ladders.rules import Rules
from ladders.runs import shared_ends
from ladders.spelling_patterns import SILENT_LETTERS, patterns_in, patterns_of

# English teaches a silent letter together with its neighbour.
_WITH_A_SILENT_LETTER = {"en": ("kn", "wr", "mb", "gn", "mn", "bt", "sc", "st", "rh", "gu", "bu")}


class Credit(NamedTuple):
    """Each grapheme and pattern that the try tells of, once, with whether it was right."""

    graphemes: tuple[tuple[str, bool], ...] = ()
    patterns: tuple[tuple[str, bool], ...] = ()


@dataclass(frozen=True, eq=False)
class SetWord:
    """A word to be spelt under the word `above`, which is "" if nothing can be copied.

    `rules` go by letters. A phonics chain gives what has been `taught`, and its teacher's `split`.
    """

    rules: Rules
    word: str
    above: str = ""
    taught: Collection[str] = ()
    split: Sequence[str] = ()
    split_above: Sequence[str] = ()

    def credit(self, miss: str = "") -> Credit:
        """For a right answer, or else for this miss.

        What had to be supplied is right unless the miss has it wrong. What could be copied counts
        only when it is wrong. A miss with most of its boxes wrong is a guess, and shows nothing.
        """
        wrong_boxes = self._wrong(self._boxes, miss, self._cut(miss) if miss else ())
        if wrong_boxes is None or len(wrong_boxes) > (len(self._boxes) + 1) // 2:
            return Credit()
        graphemes = _verdicts(self._graphemes, self._supplied, wrong_boxes)
        patterns = _verdicts(self._silent_letters, self._supplied, wrong_boxes)

        letters = self.rules.identity(self.word)
        if spans := self._patterns:
            new = shared_ends(self.rules.identity(self.above), letters).places(letters)
            patterns += _verdicts(spans, new, self._wrong(letters, miss, miss) or ())
        return Credit(graphemes, patterns)

    def _reading_of(self, word: str) -> Reading | None:
        """The first that has been taught, else the best."""
        readings = self.rules.phonics.readings(word, self.rules.lexicon.name)
        known = (each for each in readings if all(name in self.taught for name in each.names))
        return next(known, readings[0] if readings else None)

    def _cut(self, word: str) -> Sequence[str]:
        reading, phonics = self._reading_of(word), self.rules.phonics
        return reading.boxes if reading else phonics.boxes(word, self.taught or phonics.graphemes)

    @cached_property
    def _boxes(self) -> Sequence[str]:
        return self.split or self._cut(self.word)

    @cached_property
    def _supplied(self) -> range:
        above = self.split_above or self._cut(self.above)
        return shared_ends(above, self._boxes).places(self._boxes)

    @cached_property
    def _patterns(self) -> list[tuple[str, range]]:
        return patterns_in(self.rules.lexicon.language, self.rules.identity(self.word))

    @cached_property
    def _reading(self) -> Reading | None:
        reading = self._reading_of(self.word)
        return reading if reading and list(reading.boxes) == list(self._boxes) else None

    @cached_property
    def _graphemes(self) -> list[tuple[str, Sequence[int]]]:
        """None for a word whose sounds are unknown, unless the pupil was shown its boxes."""
        names = self._reading.names if self._reading else self._boxes if self.taught else ()
        return [
            (name, [at])
            for at, (name, box) in enumerate(zip(names, self._boxes, strict=False))
            if name in self.rules.phonics.taught_sounds
            if box.isascii() or not self.rules.fold_diacritics  # else e was right for é
        ]

    @cached_property
    def _silent_letters(self) -> list[tuple[str, Sequence[int]]]:
        language, reading = self.rules.lexicon.language, self._reading
        if not reading or SILENT_LETTERS not in patterns_of(language):
            return []
        paired = _WITH_A_SILENT_LETTER.get(language, ())
        places = [at for at, name in enumerate(reading.names) if name in paired]
        return [(SILENT_LETTERS, [*reading.silent, *places])]

    def _wrong(self, boxes: Sequence[str], miss: str, as_cut: Sequence[str]) -> set[int] | None:
        """The boxes that the miss has wrong, or None if it cannot be laid over them."""
        if not miss:
            return set()
        identity = self.rules.identity
        wanted = list(map(identity, boxes))

        def differing(given: Sequence[str]) -> set[int] | None:
            if len(given) != len(wanted):
                return None
            return {at for at, box in enumerate(wanted) if identity(given[at]) != box}

        plain = differing(as_cut)
        if plain and len(plain) == 1:  # most misses, at a tenth of the cost
            return plain
        fitted = differing(laid_over(self.rules, wanted, miss) or ())
        return min(filter(None, (plain, fitted)), key=len, default=None)


def _verdicts(
    spans: Iterable[tuple[str, Sequence[int]]], supplied: Collection[int], wrong: Collection[int]
) -> tuple[tuple[str, bool], ...]:
    verdicts: dict[str, bool] = {}
    for name, places in spans:
        if any(at in wrong for at in places):
            verdicts[name] = False
        elif any(at in supplied for at in places):
            verdicts.setdefault(name, True)
    return tuple(verdicts.items())
