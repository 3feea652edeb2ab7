"""English graphemes, the order they are taught in, and the words a child can decode with them.

A word is decodable when every grapheme in it makes a sound that it is taught with.
`tools/sounds.py` checks that against a pronouncing dictionary and writes `data/en/sounds.tsv`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ladders.errors import Message, gettext_noop

SOUNDS_FILE = Path(__file__).parents[1] / "data" / "en" / "sounds.tsv"
AMERICAN_ONLY = "us"


@dataclass(frozen=True)
class Stage:
    """A point in the teaching sequence, with every grapheme taught up to it."""

    name: str
    label: Message
    graphemes: tuple[str, ...]


_SEQUENCE = (
    ("satpin", gettext_noop("First letters: s, a, t, p, i, n"), "s a t p i n"),
    ("mdgock", gettext_noop("Next letters: m, d, g, o, c, k"), "m d g o c k"),
    ("short-vowels", gettext_noop("All short vowels: e, u, r, h, b, f, l"), "e u r h b f l"),
    (
        "alphabet",
        gettext_noop("The whole alphabet, with ck, ff, ll, ss, zz"),
        "j v w x y z qu ck ff ll ss zz",
    ),
    ("digraphs", gettext_noop("Digraphs: sh, ch, th, wh, ng, nk"), "sh ch th wh ng nk"),
    (
        "split-digraphs",
        gettext_noop("Split digraphs: a-e, e-e, i-e, o-e, u-e"),
        "a-e e-e i-e o-e u-e",
    ),
    (
        "vowel-teams",
        gettext_noop("Vowel teams: ai, ay, ee, ea, igh, oa, ow, oo"),
        "ai ay ee ea igh oa ow oo",
    ),
    (
        "r-vowels",
        gettext_noop("Vowels with r: ar, or, er, ir, ur, air, ear"),
        "ar or er ir ur air ear ore are",
    ),
    (
        "more-vowels",
        gettext_noop("More vowel teams: oi, oy, ou, aw, ew, ue, ie"),
        "oi oy ou aw au ew ue ie oe",
    ),
    (
        "more-spellings",
        gettext_noop("More spellings: tch, dge, kn, wr, ph, double letters"),
        "tch dge kn wr mb ph ve se le bb dd gg mm nn pp rr tt",
    ),
)

STAGES = tuple(
    Stage(name, Message(label, {}), graphemes)
    for (name, label, _), graphemes in zip(
        _SEQUENCE, accumulate(tuple(new.split()) for _, _, new in _SEQUENCE), strict=True
    )
)
GRAPHEMES = STAGES[-1].graphemes

# A sound is named after its first spelling; "uu" is the vowel of book, "dh" the th of this.
# A grapheme that is not listed makes the one sound named after it.
_OTHER_SOUNDS = {
    "s": "s z", "c": "k", "ck": "k", "ff": "f", "ll": "l", "ss": "s", "zz": "z",
    "th": "th dh", "wh": "w",
    "a-e": "ai", "e-e": "ee", "i-e": "igh", "o-e": "oa", "u-e": "yoo oo",
    "ay": "ai", "ea": "ee", "ow": "ow oa", "oo": "oo uu",
    "ir": "er", "ur": "er", "ore": "or", "are": "air",
    "oy": "oi", "ou": "ow", "au": "aw", "ew": "oo yoo", "ue": "oo yoo", "ie": "igh", "oe": "oa",
    "tch": "ch", "dge": "j", "kn": "n", "wr": "r", "mb": "m", "ph": "f", "ve": "v", "se": "s z",
    "bb": "b", "dd": "d", "gg": "g", "mm": "m", "nn": "n", "pp": "p", "rr": "r", "tt": "t",
}  # fmt: skip
TAUGHT_SOUNDS = {each: tuple(_OTHER_SOUNDS.get(each, each).split()) for each in GRAPHEMES}

# Elsewhere these letters are separate graphemes, as in vet, set, let and number.
_ENDINGS = frozenset({"ve", "se", "le", "mb", "dge", "ore", "are"})


class _Reading(NamedTuple):
    graphemes: tuple[str, ...]
    sounds: tuple[str, ...]


@cache
def _readings(british: bool) -> dict[str, _Reading]:
    readings = {}
    for line in SOUNDS_FILE.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        word, parts, *marks = line.split("\t")
        if british and AMERICAN_ONLY in marks:
            continue
        pairs = [part.partition("=") for part in parts.split()]
        readings[word] = _Reading(
            tuple(grapheme for grapheme, _, _ in pairs),
            tuple(sound or TAUGHT_SOUNDS[grapheme][0] for grapheme, _, sound in pairs),
        )
    return readings


def segment(word: str, lexicon_name: str = "en") -> tuple[str, ...] | None:
    """The word's graphemes, or None unless each is known to make a sound it is taught with."""
    reading = _readings(lexicon_name == "en-GB").get(word)
    return reading.graphemes if reading else None


def sounds(word: str) -> tuple[str, ...] | None:
    """The sound that each grapheme of `segment(word)` makes."""
    reading = _readings(False).get(word)
    return reading.sounds if reading else None


def changes_one_sound(before: str, after: str) -> bool:
    """Whether exactly one sound differs: not none (see, sea) and not two (book, boot)."""
    old, new = sounds(before), sounds(after)
    if old is None or new is None or len(old) != len(new):
        return False
    return sum(a != b for a, b in zip(old, new, strict=True)) == 1


def decodable(graphemes: Iterable[str], lexicon_name: str = "en") -> dict[str, tuple[str, ...]]:
    """The words that these graphemes can decode, each cut into its graphemes."""
    taught = set(graphemes)
    return {
        word: reading.graphemes
        for word, reading in _readings(lexicon_name == "en-GB").items()
        if taught.issuperset(reading.graphemes)
    }


def is_vowel(grapheme: str) -> bool:
    return grapheme.startswith(("a", "e", "i", "o", "u"))


def is_split(grapheme: str) -> bool:
    return len(grapheme) == 3 and grapheme.endswith("-e")


def fits(grapheme: str, rest: str) -> bool:
    """Whether the grapheme may stand before the letters `rest`, which end the word."""
    return grapheme not in _ENDINGS or rest in ("", "s")


def spell(boxes: Sequence[str]) -> str:
    """Join boxes into a word. The e of a split digraph goes after the box that follows it."""
    letters = ""
    owed = ""
    for box in boxes:
        letters += (box[0] if is_split(box) else box) + owed
        owed = "e" if is_split(box) else ""
    return letters + owed


def boxes(word: str, graphemes: Iterable[str]) -> list[str]:
    """Any word in sound boxes: by its pronunciation if known, else by the longest graphemes."""
    if known := segment(word):
        return list(known)
    taught = sorted(set(graphemes), key=lambda each: (-len(each), each))
    found: list[str] = []
    rest = word
    while rest:
        box = next(
            (each for each in taught if rest.startswith(each) and fits(each, rest[len(each) :])),
            rest[0],
        )
        if len(box) == 1 and f"{box}-e" in taught and _has_silent_e(rest):
            found += [f"{box}-e", rest[1]]
            rest = rest[3:]
        else:
            found.append(box)
            rest = rest[len(box) :]
    return found


def _has_silent_e(ending: str) -> bool:
    return ending[2:] in ("e", "es") and not is_vowel(ending[1])
