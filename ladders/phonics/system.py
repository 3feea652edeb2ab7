"""A language's graphemes, the order they are taught in, and the words that they decode.

What is taught has a name: a grapheme's letters for its first sounds, `ea=e` for a further one.
A word is decodable when every grapheme in it makes a sound that it has been taught with.
A tool checks that against a pronouncing dictionary, and writes the language's `sounds.tsv`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from sys import intern
from typing import NamedTuple

from ladders.errors import Message
from ladders.languages import Language
from ladders.phonics.boxes import is_split, letters_of
from ladders.phonics.nonsense import nonsense_rows
from ladders.phonics.readings import SYLLABLE, Reading, Sounds

EVERYTHING = "all"
SILENT = "mute"  # the sound of a letter that is not heard: t=mute


@dataclass(frozen=True)
class Stage:
    """A point in the teaching sequence, with every grapheme taught up to it."""

    name: str
    label: Message
    graphemes: tuple[str, ...]


def stages_of(sequence: Sequence[tuple[str, str, str]]) -> tuple[Stage, ...]:
    """From each stage's name, label and new graphemes."""
    taught = accumulate(tuple(new.split()) for _, _, new in sequence)
    return tuple(
        Stage(name, Message(label, {}), graphemes)
        for (name, label, _), graphemes in zip(sequence, taught, strict=True)
    )


@dataclass(frozen=True)
class Accent:
    """How the words of one lexicon are said, where a language has several."""

    mark: str = ""  # of the readings in sounds.tsv that hold for it alone
    merged: tuple[tuple[str, str], ...] = ()  # a sound, and another that it is said as


class _Part(NamedTuple):
    box: str
    sound: str
    name: str
    heard: tuple[Sounds, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Phonics:
    """One language's phonics. A method that takes a lexicon's name goes by its accent."""

    language: Language
    stages: tuple[Stage, ...]
    # The sounds that a grapheme is first taught with, unless it makes the one named after it.
    first_sounds: Mapping[str, str]
    example_words: str  # one for each grapheme, in the order of the stages
    vowels: tuple[str, ...]  # what the name of a vowel begins with
    before_blends: Collection[str]  # once these are taught, chains add and drop sounds
    alike: str  # groups that beginners mix up, with commas between them
    # What is taught as one sound but can be heard as several; a comma parts the ways.
    parts: Mapping[str, str] = field(default_factory=dict)
    never_one: Collection[str] = ()  # those of them that count only as several
    syllables: Collection[str] = ()  # sounds that are whole endings
    adds_s: bool = True  # whether a last s is mostly an ending; Haus is no form of hau
    inflections: Collection[str] = ()  # a chain avoids two words that differ only in these
    short_endings: Collection[str] = ()  # boxes that are an ending when they come last
    only_last: Collection[str] = ()  # elsewhere their letters are separate graphemes
    suffixes: frozenset[str] = frozenset()  # these come last too, and follow a syllable
    not_before_vowels: Collection[str] = ()  # nor before m or n: there is no an in banane
    seldom_one: Collection[str] = ()  # never guessed in a word that is not known
    # For a sound, another that a child could take it for, and so spell in the same way.
    mistaken_for: Mapping[str, str] = field(default_factory=dict)
    # Whether a child can tell how to write a word's box, given the box that it replaces, if any.
    is_spelt_by_ear: Callable[[Reading, int, str], bool] | None = None
    # Whether a beginner hears the step from one word to the next as a change of one sound.
    is_clear_step: Callable[[Reading, Reading], bool] | None = None
    # A box and sound that are taught under the name of another grapheme.
    borrowed: Mapping[tuple[str, str], str] = field(default_factory=dict)
    accents: Mapping[str, Accent] = field(default_factory=dict)
    lists_chain_words: bool = False  # whether chains keep to the words of for_chains.txt

    # Graphemes

    @property
    def graphemes(self) -> tuple[str, ...]:
        return self.stages[-1].graphemes

    @cached_property
    def taught_sounds(self) -> dict[str, tuple[str, ...]]:
        return {
            name: tuple((name.partition("=")[2] or self.first_sounds.get(name, name)).split())
            for name in self.graphemes
        }

    @cached_property
    def examples(self) -> dict[str, str]:
        return dict(zip(self.graphemes, self.example_words.split(), strict=True))

    @cached_property
    def all_boxes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(letters_of, self.graphemes)))

    @cached_property
    def taught_as(self) -> dict[tuple[str, str], str]:
        """The name under which a box is taught with a sound."""
        taught = self.taught_sounds.items()
        names = {(letters_of(name), each): name for name, sounds in taught for each in sounds}
        return names | dict(self.borrowed)

    def name_of(self, pair: str) -> str:
        """The name under which a pair is taught: `ow=oa` is one of the two sounds of `ow`."""
        return pair if pair in self.taught_sounds else letters_of(pair)

    def is_one_of_two_sounds(self, pair: str) -> bool:
        letters, _, sound = pair.partition("=")
        return pair not in self.taught_sounds and sound in self.taught_sounds.get(letters, ())

    def as_written(self, box: str, sound: str) -> str:
        """In sounds.tsv, a grapheme's first sound goes without saying."""
        return box if (sound,) == self.taught_sounds.get(box, ())[:1] else f"{box}={sound}"

    def is_vowel(self, grapheme: str) -> bool:
        """Of a box, or of a name: y is a vowel as `y=ee`."""
        return grapheme.startswith(self.vowels) and not self.is_silent(grapheme)

    def is_silent(self, name: str) -> bool:
        return self.taught_sounds.get(name) == (SILENT,)

    def mixed_up_with(self, box: str) -> set[str]:
        groups = (group.split() for group in self.alike.split(","))
        return {each for group in groups if box in group for each in group}

    def has_blends(self, graphemes: Iterable[str]) -> bool:
        """Whether a class is ready for blends (st, mp), and so for adding and dropping a sound."""
        return set(self.before_blends).issubset(graphemes)

    def holds_blend(self, names: Sequence[str]) -> bool:
        """Whether two consonants stand side by side. The s of cats is taught long before blends."""
        stem = names[:-1] if names[-1] == "s" else names
        heard = [name for name in stem if not self.is_silent(name)]
        return any(not any(map(self.is_vowel, pair)) for pair in pairwise(heard))

    def usual_boxes(self, graphemes: Iterable[str]) -> list[str]:
        """The boxes of these graphemes that a child would take for one wherever she saw them."""
        boxes = dict.fromkeys(map(letters_of, graphemes))
        return [box for box in boxes if box not in self.seldom_one]

    def fits(self, grapheme: str, rest: str) -> bool:
        """Whether the grapheme may stand before the letters `rest`, which end the word."""
        if grapheme in self.not_before_vowels and rest.startswith((*self.vowels, "m", "n")):
            return False
        return rest in ("", "s") or not (grapheme in self.only_last or grapheme in self.suffixes)

    def heard_as(self, name: str, lexicon: str = "") -> set[Sounds]:
        """All that a grapheme which is taught under this name could stand for, to a child's ear."""
        sounds = self.taught_sounds[name]
        ways = {way for sound in sounds for way in self.ways_to_count(sound, self._accent(lexicon))}
        return ways | {(self.mistaken_for[each],) for each in sounds if each in self.mistaken_for}

    def ways_to_count(self, sound: str, accent: Accent) -> tuple[Sounds, ...]:
        if sound == SILENT:
            return ((),)
        if sound not in self.parts:
            return ((dict(accent.merged).get(sound, sound),),)
        as_one = SYLLABLE + sound if sound in self.syllables else sound
        ways = tuple(tuple(way.split()) for way in self.parts[sound].split(","))
        return ways if sound in self.never_one else (*ways, (as_one,))

    # Words

    @property
    def sounds_file(self) -> Path:
        return self.language.folder / "sounds.tsv"

    @cached_property
    def rows(self) -> dict[str, str]:
        """Each word's row of sounds.tsv, which is taken apart only when the word is asked for."""
        lines = self.sounds_file.read_text(encoding="utf-8").splitlines()
        return dict(line.split("\t", 1) for line in lines if not line.startswith("#"))

    def _accent(self, lexicon: str) -> Accent:
        return self.accents.get(lexicon) or self.accents.get(self.language.code, Accent())

    def readings(self, word: str, lexicon: str = "") -> tuple[Reading, ...]:
        """The ways to cut and say a word, the best first. There is none for an unknown word."""
        row = self.rows.get(word) or nonsense_rows(self.language.code).get(word)
        return _readings(self, row, self._accent(lexicon)) if row else ()

    def segment(self, word: str, lexicon: str = "") -> tuple[str, ...] | None:
        """The word's graphemes, or None unless each is known to make a sound it is taught with."""
        return next((reading.boxes for reading in self.readings(word, lexicon)), None)

    def sounds(self, word: str, lexicon: str = "") -> tuple[str, ...] | None:
        """The sound that each grapheme of `segment(word)` makes."""
        return next((reading.sounds for reading in self.readings(word, lexicon)), None)

    def has_one_reading(self, word: str, lexicon: str = "") -> bool:
        """Not so "read" or "wind", for which a voice that dictates may choose the other."""
        return len({reading.spoken for reading in self.readings(word, lexicon)}) == 1

    def decodable(self, graphemes: Iterable[str], lexicon: str = "") -> dict[str, tuple[str, ...]]:
        """The words that these graphemes can decode, each cut into its graphemes."""
        accent, taught = self._accent(lexicon), set(graphemes)
        parts = _parts(self, accent).items()
        box_of = {text: part.box for text, part in parts if part.name in taught}
        written = set(box_of)
        return {
            word: tuple(map(box_of.__getitem__, cut))
            for word, cut in _all_cuts(self, accent)
            if written.issuperset(cut)
        }

    def boxes(self, word: str, graphemes: Iterable[str]) -> list[str]:
        """Any word in sound boxes: by its pronunciation if known, else by the longest graphemes."""
        if known := self.readings(word):
            return list(known[-1].boxes)
        taught = sorted(self.usual_boxes(graphemes), key=len, reverse=True)
        found: list[str] = []
        rest = word
        while rest:
            fitting = (
                each
                for each in taught
                if rest.startswith(each) and self.fits(each, rest[len(each) :])
                if each not in self.suffixes or any(map(self.is_vowel, found))
            )
            box = next(fitting, rest[0])
            has_silent_e = rest[2:] in ("e", "es") and not self.is_vowel(rest[1])
            if f"{box}-e" in taught and has_silent_e:
                found += [f"{box}-e", rest[1]]
                rest = rest[3:]
            else:
                found.append(box)
                rest = rest[len(box) :]
        return found


@cache
def _readings(phonics: Phonics, row: str, accent: Accent) -> tuple[Reading, ...]:
    parts = _parts(phonics, accent)
    found = []
    for cut in _cuts(row, accent):
        boxes, sounds, names, heard = zip(*map(parts.__getitem__, cut), strict=True)
        is_past = boxes[-1] == "d" and is_split("".join(boxes[-3:-2]))
        has_ending = (
            is_past or boxes[-1] in phonics.short_endings or sounds[-1] in phonics.syllables
        )
        found.append(Reading(boxes, sounds, names, heard, has_ending))
    return tuple(found)


def _cuts(row: str, accent: Accent) -> list[list[str]]:
    """The row's readings in one accent, each as its parts."""
    columns = (column.rpartition(":") for column in row.split("\t"))
    return [parts.split() for mark, _, parts in columns if mark in ("", accent.mark)]


@cache
def _all_cuts(phonics: Phonics, accent: Accent) -> list[tuple[str, tuple[str, ...]]]:
    """Every word with each of its readings, the best last. A series asks once for each lesson."""
    return [
        (word, tuple(map(intern, cut)))
        for word, row in phonics.rows.items()
        for cut in (_cuts(row, accent)[::-1] if "\t" in row or ":" in row else (row.split(),))
    ]


@cache
def _parts(phonics: Phonics, accent: Accent) -> dict[str, _Part]:
    return {
        phonics.as_written(box, sound): _Part(
            box, sound, name, phonics.ways_to_count(sound, accent)
        )
        for (box, sound), name in phonics.taught_as.items()
    }
