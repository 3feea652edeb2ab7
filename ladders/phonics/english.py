"""English graphemes, the order they are taught in, and the words a child can decode with them.

What is taught has a name: a grapheme's letters for its first sounds, `ea=e` for a further one.
A word is decodable when every grapheme in it makes a sound that it has been taught with.
`tools/sounds.py` checks that against a pronouncing dictionary and writes `data/en/sounds.tsv`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from ladders.errors import Message, gettext_noop
from ladders.phonics.nonsense import nonsense_rows
from ladders.phonics.readings import SYLLABLE, Reading, Sounds

SOUNDS_FILE = Path(__file__).parents[1] / "data" / "en" / "sounds.tsv"
AMERICAN_ONLY, BRITISH_ONLY = "us", "gb"
EVERYTHING = "all"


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
    (
        "endings",
        gettext_noop("Endings: -ing, -ed, -es, -est"),
        "ing ed ed=d ed=t es est",
    ),
    (
        "long-vowels",
        gettext_noop("One letter, a long vowel: go, find, my, happy"),
        "a=ai e=ee i=igh o=oa u=yoo u=oo y=igh y=ee",
    ),
    (
        "soft-c-g",
        gettext_noop("Soft c and g: rice, cage, dance, large"),
        "c=s g=j ce ge",
    ),
    (
        "other-sounds",
        gettext_noop("Other sounds: ball, was, put, son, head, school"),
        "a=aw a=o a=ar u=uu o=u o-e=u o=oo y=i ea=e ea=ai ie=ee ou=u ou=oo ou=oa ch=k ch=sh",
    ),
    (
        "other-vowels",
        gettext_noop("Other vowel spellings: ey, eigh, augh, eer, oor, ire"),
        "ey ey=ai ei ei=ee eigh aigh ui eu oul al augh ough ough=oa y-e "
        "eer ere ere=air ear=air ear=er oar oor our or=er ar=or ire ure",
    ),
    (
        "weak-vowels",
        gettext_noop("Weak vowels: about, lemon, camel, pedal, dollar"),
        "a=uh e=uh i=uh o=uh u=uh e=i a=i i=ee el al=le il ar=er our=er re",
    ),
    (
        "silent-letters",
        gettext_noop("Silent letters: gnat, scent, listen, guess, half"),
        "gn sc st gu bu gh gh=f wh=h mn bt rh al=ar ze te ne gue que cc",
    ),
    (
        "suffixes",
        gettext_noop("Longer endings: -tion, -sion, -ture, -sure, -ous"),
        "tion sion sion=shun ture sure ous ti ci ssi s=zh",
    ),
    (
        "rare-spellings",
        gettext_noop("Rare spellings: said, any, of, one, friend, sugar"),
        "ai=e ay=e a=e ie=e ai=uh ou=uh o=uu o=i o=wu oo=u oe=oo u=i u=w i=y i-e=ee eo eau "
        "ew=oa au=o au=ar ough=off uy eye eigh=igh ei=igh ough=oo ough=ow ar=air er=ear ear=ar "
        "ere=er eir ier our=ower ur=ure are=ar f=v s=sh ss=sh ss=z t=ch d=j n=ng x=gz ge=zh "
        "qu=k dg tw sw ho al=a oor=ure urr iew ye oh "
        "oe=u au=a u=e eir=ear oa=aw ol awe hour",
    ),
)

STAGES = tuple(
    Stage(name, Message(label, {}), graphemes)
    for (name, label, _), graphemes in zip(
        _SEQUENCE, accumulate(tuple(new.split()) for _, _, new in _SEQUENCE), strict=True
    )
)
GRAPHEMES = STAGES[-1].graphemes

# A sound is named after its first spelling; "uu" is the vowel of book, "uh" the weak one of about,
# "dh" the th of this. A grapheme that is not listed makes the one sound named after it.
_OTHER_SOUNDS = {
    "s": "s z", "c": "k", "ck": "k", "ff": "f", "ll": "l", "ss": "s", "zz": "z",
    "th": "th dh", "wh": "w",
    "a-e": "ai", "e-e": "ee", "i-e": "igh", "o-e": "oa", "u-e": "yoo oo",
    "ay": "ai", "ea": "ee", "ow": "ow oa", "oo": "oo uu",
    "ir": "er", "ur": "er", "ore": "or", "are": "air",
    "oy": "oi", "ou": "ow", "au": "aw", "ew": "oo yoo", "ue": "oo yoo", "ie": "igh", "oe": "oa",
    "tch": "ch", "dge": "j", "kn": "n", "wr": "r", "mb": "m", "ph": "f", "ve": "v", "se": "s z",
    "bb": "b", "dd": "d", "gg": "g", "mm": "m", "nn": "n", "pp": "p", "rr": "r", "tt": "t",
    "ed": "id", "es": "iz", "ce": "s", "ge": "j",
    "ey": "ee", "ei": "ai", "eigh": "ai", "aigh": "ai", "ui": "oo", "eu": "oo yoo", "oul": "uu",
    "al": "aw", "augh": "aw", "ough": "aw", "y-e": "igh",
    "eer": "ear", "ere": "ear", "oar": "or", "oor": "or", "our": "or",
    "el": "le", "il": "le", "re": "er",
    "gn": "n", "sc": "s", "st": "s", "gu": "g", "bu": "b", "gh": "g", "mn": "m", "bt": "t",
    "rh": "r", "ze": "z", "te": "t", "ne": "n", "gue": "g", "que": "k", "cc": "k",
    "tion": "shun chun", "sion": "zhun", "ture": "cher", "sure": "zher", "ous": "us",
    "ti": "sh", "ci": "sh", "ssi": "sh",
    "eo": "ee", "eau": "yoo", "uy": "igh", "eye": "igh", "eir": "air", "ier": "ear",
    "dg": "j", "tw": "t", "sw": "s", "ho": "o", "urr": "er", "iew": "yoo", "ye": "igh", "oh": "oa",
    "ol": "oa", "awe": "aw", "hour": "ower",
}  # fmt: skip
TAUGHT_SOUNDS = {
    name: tuple((name.partition("=")[2] or _OTHER_SOUNDS.get(name, name)).split())
    for name in GRAPHEMES
}

# What is taught as one sound but can be heard as several. The n of pink may pass for that of pin.
_PARTS = {
    "x": "k s", "gz": "g z", "qu": "k w", "nk": "ng k, n k", "le": "uh l", "wu": "w u",
    "ing": "i ng", "id": "i d", "iz": "i z", "est": "i s t", "us": "uh s",
    "ire": "igh r", "ower": "ow r", "off": "o f",
    "shun": "sh uh n", "chun": "ch uh n", "zhun": "zh uh n", "cher": "ch er", "zher": "zh er",
}  # fmt: skip
_SYLLABLES = frozenset({"ing", "id", "iz", "est", "us", "shun", "chun", "zhun", "cher", "zher"})
_SHORT_ENDINGS = frozenset({"s", "ed", "er", "y"})
# A child who hears the weak vowel could spell it as any of these sounds.
_LIKE_THE_WEAK_VOWEL = ("a", "e", "i", "o", "u", "er")
_ONE_SOUND_IN_BRITAIN = {"aw": "or"}

# In the order of GRAPHEMES, a stage to a paragraph.
_EXAMPLES = """
sat ant tap pin in net
map dog got on cat kit
egg up red hat bed fan leg
jam van wet box yes zip quit duck off bell miss buzz
ship chip thin when ring pink
make these time home cube
rain day see sea night boat cow moon
car fork her bird turn chair hear more care
coin boy out saw haul grew blue pie toe
catch bridge knee wrap lamb phone have house apple rabbit ladder bigger hammer dinner puppet
carrot butter
jumping landed played jumped foxes longest
baby he find go music truth my happy
rice cage dance large
ball wash father put son come do gym head great field young soup shoulder school chef
key they vein ceiling eight straight fruit feud could talk caught bought though type
deer here there bear learn roar door four word warm fire pure
about garden animal lemon album begin village taxi camel pedal pencil dollar humour acre
gnat scent listen guess build ghost rough who autumn doubt rhyme calm freeze taste gone
league antique hiccup
station vision mansion picture measure famous patient special mission usual
said says any friend captain jealousy wolf women one blood shoe busy penguin onion machine people
beauty sew sausage laugh cough buy eye height either through plough parent hero heart
were their pier sour during are of sugar issue scissors statue gradual finger exam beige
mosquito badger two sword honest half poor purr view dye oh
does laugh bury weird broad yolk awe hour
"""


def letters_of(name: str) -> str:
    """What a box or a tile shows of something taught: "ea" of "ea=e"."""
    return name.partition("=")[0]


EXAMPLES = dict(zip(GRAPHEMES, _EXAMPLES.split(), strict=True))
BOXES = tuple(dict.fromkeys(map(letters_of, GRAPHEMES)))
# The name under which a grapheme is taught with a sound. In hoped, the e of -ed is taken.
TAUGHT_AS = {
    (letters_of(name), sound): name for name in GRAPHEMES for sound in TAUGHT_SOUNDS[name]
} | {("d", "t"): "ed=t"}

# Elsewhere these letters are separate graphemes, as in vet, set, let and number.
_ENDINGS = frozenset({
    "ve", "se", "le", "mb", "dge", "ore", "are", "ce", "ge", "ze", "te", "ne", "gue", "que", "mn",
    "ere", "tion", "sion", "ye",
})  # fmt: skip
# These end a word too, and follow a syllable: there is none in sing, bed or best.
SUFFIXES = frozenset({"ing", "ed", "es", "est", "el", "il", "ous", "ture", "sure", "re"})
# More often two graphemes than one (stop, gum), so never guessed in a word that is not known.
_SELDOM_ONE = frozenset({
    "al", "sc", "st", "gu", "bu", "bt", "gn", "te", "ne", "re", "ti", "ci", "ssi", "eo", "tw", "sw",
    "ho", "dg", "ier", "oul", "urr", "ye", "oh", "ol", "awe", "hour",
})  # fmt: skip

# Model-labelled groups of graphemes that beginners mix up, by look or by sound.
_ALIKE = """
b d p, p qu, m n, n ng nk, t d, f v th, g c k ck, s z, sh ch th, s sh, j ch, w r l, w y, h n, x ck,
a e, e i, a u, o u, a a-e, e e-e, i i-e, o o-e, u u-e, a ai ay, e ee ea, i igh ie, o oa ow oo,
ar or er ir ur, air ear eer, oi oy, ou ow aw au, ing ed es est, tion ture, ce ge
"""


def mixed_up_with(box: str) -> set[str]:
    return {each for group in _ALIKE.split(",") if box in group.split() for each in group.split()}


def has_blends(graphemes: Iterable[str]) -> bool:
    """Whether a class is ready for blends (st, mp), and so for adding and dropping a sound.

    Blends are no graphemes. Schemes turn to them once the single letters have been taught.
    """
    return set(ascii_lowercase).difference("q").issubset(graphemes)


def holds_blend(names: Sequence[str]) -> bool:
    """Whether two consonants stand side by side. The s of cats is taught long before blends."""
    stem = names[:-1] if names[-1] == "s" else names
    return any(not (is_vowel(first) or is_vowel(second)) for first, second in pairwise(stem))


@cache
def _rows() -> dict[str, str]:
    """Each word's row, which is taken apart only when the word is asked for."""
    lines = SOUNDS_FILE.read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t", 1) for line in lines if not line.startswith("#"))


def readings(word: str, lexicon_name: str = "en") -> tuple[Reading, ...]:
    """The ways to cut and say a word, the best first. There is none for an unknown word."""
    row = _rows().get(word) or nonsense_rows().get(word)
    return _readings(row, lexicon_name == "en-GB") if row else ()


@cache
def _readings(row: str, british: bool) -> tuple[Reading, ...]:
    parts = _parts(british)
    found = []
    for cut in _cuts(row, british):
        boxes, sounds, names, heard = zip(*map(parts.__getitem__, cut), strict=True)
        is_past = boxes[-1] == "d" and is_split("".join(boxes[-3:-2]))
        has_ending = is_past or boxes[-1] in _SHORT_ENDINGS or sounds[-1] in _SYLLABLES
        found.append(Reading(boxes, sounds, names, heard, has_ending))
    return tuple(found)


def _cuts(row: str, british: bool) -> list[list[str]]:
    """The row's readings for one country, each as its parts."""
    abroad = AMERICAN_ONLY if british else BRITISH_ONLY
    columns = (column.rpartition(":") for column in row.split("\t"))
    return [parts.split() for country, _, parts in columns if country != abroad]


class _Part(NamedTuple):
    box: str
    sound: str
    name: str
    heard: tuple[Sounds, ...]


@cache
def _parts(british: bool) -> dict[str, _Part]:
    return {
        as_written(box, sound): _Part(box, sound, name, _ways_to_count(sound, british))
        for (box, sound), name in TAUGHT_AS.items()
    }


def as_written(box: str, sound: str) -> str:
    """In sounds.tsv, a grapheme's first sound goes without saying."""
    return box if sound == TAUGHT_SOUNDS[box][0] else f"{box}={sound}"


def _ways_to_count(sound: str, british: bool) -> tuple[Sounds, ...]:
    if sound not in _PARTS:
        return ((_ONE_SOUND_IN_BRITAIN.get(sound, sound) if british else sound,),)
    as_one = SYLLABLE + sound if sound in _SYLLABLES else sound
    return (*(tuple(way.split()) for way in _PARTS[sound].split(",")), (as_one,))


def heard_as(name: str, lexicon_name: str = "en") -> set[Sounds]:
    """All that a grapheme which is taught under this name could stand for, to a child's ear."""
    british = lexicon_name == "en-GB"
    ways = {way for sound in TAUGHT_SOUNDS[name] for way in _ways_to_count(sound, british)}
    return ways | {("uh",) for sound in TAUGHT_SOUNDS[name] if sound in _LIKE_THE_WEAK_VOWEL}


def segment(word: str, lexicon_name: str = "en") -> tuple[str, ...] | None:
    """The word's graphemes, or None unless each is known to make a sound it is taught with."""
    return next((reading.boxes for reading in readings(word, lexicon_name)), None)


def sounds(word: str, lexicon_name: str = "en") -> tuple[str, ...] | None:
    """The sound that each grapheme of `segment(word)` makes."""
    return next((reading.sounds for reading in readings(word, lexicon_name)), None)


def has_one_reading(word: str, lexicon_name: str = "en") -> bool:
    """Not so "read" or "wind", for which a voice that dictates may choose the other."""
    return len({reading.spoken for reading in readings(word, lexicon_name)}) == 1


def decodable(graphemes: Iterable[str], lexicon_name: str = "en") -> dict[str, tuple[str, ...]]:
    """The words that these graphemes can decode, each cut into its graphemes."""
    british, taught = lexicon_name == "en-GB", set(graphemes)
    box_of = {text: part.box for text, part in _parts(british).items() if part.name in taught}
    written = set(box_of)
    return {
        word: tuple(map(box_of.__getitem__, cut))
        for word, row in _rows().items()
        for cut in (reversed(_cuts(row, british)) if "\t" in row or ":" in row else (row.split(),))
        if written.issuperset(cut)
    }


def usual_boxes(graphemes: Iterable[str]) -> list[str]:
    """The boxes of these graphemes that a child would take for one wherever she saw them."""
    return [box for box in dict.fromkeys(map(letters_of, graphemes)) if box not in _SELDOM_ONE]


def is_vowel(grapheme: str) -> bool:
    """Of a box, or of a name: y is a vowel as `y=ee`."""
    return grapheme.startswith(("a", "e", "i", "o", "u", "y=", "y-"))


def is_split(grapheme: str) -> bool:
    return len(grapheme) == 3 and grapheme.endswith("-e")


def fits(grapheme: str, rest: str) -> bool:
    """Whether the grapheme may stand before the letters `rest`, which end the word."""
    return rest in ("", "s") or not (grapheme in _ENDINGS or grapheme in SUFFIXES)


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
    if known := readings(word):
        return list(known[-1].boxes)
    taught = sorted(usual_boxes(graphemes), key=len, reverse=True)
    found: list[str] = []
    rest = word
    while rest:
        fitting = (
            each
            for each in taught
            if rest.startswith(each) and fits(each, rest[len(each) :])
            if each not in SUFFIXES or any(map(is_vowel, found))
        )
        box = next(fitting, rest[0])
        if len(box) == 1 and f"{box}-e" in taught and _has_silent_e(rest):
            found += [f"{box}-e", rest[1]]
            rest = rest[3:]
        else:
            found.append(box)
            rest = rest[len(box) :]
    return found


def _has_silent_e(ending: str) -> bool:
    return ending[2:] in ("e", "es") and not is_vowel(ending[1])
