"""German graphemes, in the order of a usual first-year Fibel, though of no published one."""

from ladders.errors import gettext_noop
from ladders.languages import GERMAN
from ladders.phonics.readings import Reading
from ladders.phonics.system import Phonics, stages_of

_DOUBLED = "ll mm nn ss tt ff pp rr bb dd gg"
_WITH_H = "ah eh ih oh uh äh öh üh ieh eih"
_FOREIGN = "ai c ch=k ch=sch ph th dt t=z y=ii y=j kk zz"

_SEQUENCE = (
    (
        "erste-laute",
        gettext_noop("First letters: m, a, l, i, o, u, e, s, t, n, r, f, w"),
        "m a l i o u e s t n r f w",
    ),
    ("mehr-laute", gettext_noop("Next letters: p, d, h, k, b, g"), "p d h k b g"),
    ("zwielaute", gettext_noop("Two letters, one sound: ei, au, -er"), "ei au er"),
    ("doppelte", gettext_noop("Double consonants: ll, mm, nn, ss, tt"), _DOUBLED),
    ("sch-ch", gettext_noop("More sounds: sch, ch, ie, z, j"), "sch ch ie z j"),
    ("umlaute", gettext_noop("Umlauts and eu: ä, ö, ü, eu"), "ä ö ü eu"),
    ("sp-st", gettext_noop("Consonants together: sp, st, pf, ng, nk"), "s=sch pf ng n=nk"),
    ("ck-tz", gettext_noop("After short and long vowels: ck, tz, ß"), "ck tz ß"),
    ("auslaute", gettext_noop("Hard endings: Korb, Hund, Berg, König"), "b=p d=t g=k g=ch"),
    ("seltene", gettext_noop("Rarer spellings: v, qu, x, chs, äu, y"), "v v=w qu x chs äu y"),
    ("dehnung", gettext_noop("Long vowels: ah, eh, oh, uh, aa, ee, oo"), f"{_WITH_H} aa ee oo"),
    ("merkwoerter", gettext_noop("Words to remember: Hai, Chor, Stadt, Pony"), _FOREIGN),
)

STAGES = stages_of(_SEQUENCE)

# A long vowel is named with its letter doubled, and "ə" is the weak e of Nase. "s" is the voiced
# sound of Sonne and "ss" the sharp one of Eis. The ch of ich and of ach count as one sound, as do
# the r of rot and of Tor: their neighbours decide. A grapheme that is not listed makes the one
# sound named after it.
_OTHER_SOUNDS = {
    "a": "a aa", "e": "e ee ə", "i": "i ii", "o": "o oo", "u": "u uu",
    "ä": "e ää", "ö": "ö öö", "ü": "ü üü", "y": "ü üü",
    "ie": "ii", "äu": "eu", "ai": "ei",
    "ah": "aa", "eh": "ee", "ih": "ii", "oh": "oo", "uh": "uu",
    "äh": "ää", "öh": "öö", "üh": "üü", "ieh": "ii", "eih": "ei",
    "ll": "l", "mm": "m", "nn": "n", "tt": "t", "ff": "f", "pp": "p", "rr": "r",
    "bb": "b p", "dd": "d", "gg": "g k", "kk": "k", "zz": "z", "ck": "k", "tz": "z",
    "s": "s ss", "ß": "ss", "v": "f", "chs": "x", "c": "k", "ph": "f", "th": "t", "dt": "t",
}  # fmt: skip

# What is taught as one sound but can be heard otherwise. The n of Bank is that of bang or Band.
_PARTS = {"x": "k ss", "qu": "k w", "er": "ə r", "nk": "ng, n"}

# In the order of the graphemes, a stage to a line.
_EXAMPLES = """
Mama Ast Lama Insel Oma Ufo Esel Salat Tor Nase Rose Film Wal
Palme Dose Hut Kamel Bus Gans
Eis Maus Leiter
Ball Kamm Sonne Tasse Bett Affe Puppe Karre Robbe Paddel Bagger
Schaf Buch Wiese Zelt Jacke
Käse Löwe Tür Eule
Stern Topf Ring Bank
Sack Katze Fuß
Korb Hund Berg König
Vogel Vase Qualle Hexe Fuchs Mäuse Pyramide
Hahn Mehl ihr Ohr Kuh Mähne Höhle Mühle ziehen Reihe Haar See Boot
Hai Cola Chor Chef Pharao Thron Stadt Station Pony Yoga Akku Pizza
"""

# Model-labelled groups of graphemes that beginners mix up, by look or by sound.
_ALIKE = """
b d p, p qu, m n, n ng, d t, g k ck, f v w, f pf, s z, s ss ß, z tz, sch ch s, ch r, x chs, l r,
ei ie, ei ai eu, au äu eu, a er, e er, a ä, o ö, u ü, e ä, ö ü, i ü, e i, o u, i ie,
l ll, m mm, n nn, t tt, f ff, p pp, r rr, ll mm nn rr, tt pp ck, ss ff,
a ah aa, e eh ee, o oh oo, u uh, ah oh uh eh, äh öh üh
"""

_AFTER_A_SHORT_VOWEL = frozenset(f"{_DOUBLED} ck tz".split())
_LENGTHENED = frozenset(_WITH_H.split())
# Each of these sounds like a more usual spelling.
_UNHEARD = frozenset(f"{_FOREIGN} b=p d=t g=k v v=w chs y aa ee oo".split())
_UMLAUT_OF = {"ä": "a", "äh": "ah", "äu": "au"}
# Many speakers say these alike: Beeren and Bären, Opa and Oper, Feile and Pfeile.
_BLURRED = ({"ee", "ää"}, {"a", "er"}, {"f", "pf"})
_VOWELS = tuple("aeiouäöüy")


def _is_spelt_by_ear(word: Reading, at: int, replaced: str) -> bool:
    """Whether its sound, the first spelling rules and the box it replaces give away a box."""
    box, sound = word.boxes[at], word.sounds[at]
    is_last = at == len(word.boxes) - 1
    before_vowel = not is_last and word.boxes[at + 1].startswith(_VOWELS)
    if word.names[at] in _UNHEARD:
        return False
    if box in _UMLAUT_OF:  # Vater, Väter
        return replaced == _UMLAUT_OF[box]
    if box in _LENGTHENED:  # Hahn, Huhn
        return replaced in _LENGTHENED and len(box) == 2 and box != "ih"
    if box in _AFTER_A_SHORT_VOWEL:  # nothing doubles the n of rennt but its stem
        return is_last or before_vowel or replaced in _AFTER_A_SHORT_VOWEL
    if box == "ß":  # heiß ends like Eis
        return before_vowel
    if (box, sound) == ("i", "ii"):  # Tiger sounds like Sieger
        return is_last
    return not (sound == 2 * box and replaced in _LENGTHENED)  # after Mehl, Mal would get an h


def _is_clear_step(old: Reading, new: Reading) -> bool:
    """Not from Baum to Bauer, a vowel for a consonant; nor from Zehen to zehn, which few hear."""
    shorter, longer = sorted((old, new), key=lambda word: len(word.boxes))
    if len(shorter.boxes) == len(longer.boxes):
        is_blurred = any(set(pair) in _BLURRED for pair in zip(old.sounds, new.sounds, strict=True))
        return _syllables(old) == _syllables(new) and not is_blurred
    return _syllables(old) == _syllables(new) or longer.boxes[:-1] == shorter.boxes


def _syllables(word: Reading) -> int:
    return sum(box.startswith(_VOWELS) for box in word.boxes)


GERMAN_PHONICS = Phonics(
    language=GERMAN,
    stages=STAGES,
    first_sounds=_OTHER_SOUNDS,
    example_words=_EXAMPLES,
    vowels=(*"aeiouäöü", "y=ii"),
    before_blends=(),  # without adding and dropping, the first letters join too few words
    alike=_ALIKE,
    parts=_PARTS,
    only_last=("er",),
    seldom_one=("th", "ph", "dt", "kk", "zz", "eih"),
    mistaken_for={"ää": "ee"},
    lists_chain_words=True,
    adds_s=False,
    inflections=("e", "n", "en", "er", "t", "st"),
    is_clear_step=_is_clear_step,
    is_spelt_by_ear=_is_spelt_by_ear,
)
