"""English graphemes, in stages that follow no published scheme."""

from string import ascii_lowercase

from ladders.errors import gettext_noop
from ladders.languages import ENGLISH
from ladders.phonics.system import Accent, Phonics, stages_of

AMERICAN_ONLY, BRITISH_ONLY = "us", "gb"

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

STAGES = stages_of(_SEQUENCE)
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

# What is taught as one sound but can be heard as several. The n of pink may pass for that of pin.
_PARTS = {
    "x": "k s", "gz": "g z", "qu": "k w", "nk": "ng k, n k", "le": "uh l", "wu": "w u",
    "ing": "i ng", "id": "i d", "iz": "i z", "est": "i s t", "us": "uh s",
    "ire": "igh r", "ower": "ow r", "off": "o f",
    "shun": "sh uh n", "chun": "ch uh n", "zhun": "zh uh n", "cher": "ch er", "zher": "zh er",
}  # fmt: skip
_SYLLABLES = frozenset({"ing", "id", "iz", "est", "us", "shun", "chun", "zhun", "cher", "zher"})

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

# Elsewhere these letters are separate graphemes, as in vet, set, let and number.
_ENDINGS = frozenset({
    "ve", "se", "le", "mb", "dge", "ore", "are", "ce", "ge", "ze", "te", "ne", "gue", "que", "mn",
    "ere", "tion", "sion", "ye",
})  # fmt: skip
# These end a word too, and follow a syllable: there is none in sing, bed or best.
_SUFFIXES = frozenset({"ing", "ed", "es", "est", "el", "il", "ous", "ture", "sure", "re"})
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

ENGLISH_PHONICS = Phonics(
    language=ENGLISH,
    stages=STAGES,
    first_sounds=_OTHER_SOUNDS,
    example_words=_EXAMPLES,
    vowels=("a", "e", "i", "o", "u", "y=", "y-"),
    before_blends=set(ascii_lowercase) - {"q"},
    alike=_ALIKE,
    parts=_PARTS,
    syllables=_SYLLABLES,
    short_endings=("s", "ed", "er", "y"),
    only_last=_ENDINGS,
    suffixes=_SUFFIXES,
    seldom_one=_SELDOM_ONE,
    mistaken_for=dict.fromkeys(("a", "e", "i", "o", "u", "er"), "uh"),
    borrowed={("d", "t"): "ed=t"},  # in hoped, the e of -ed is taken
    accents={"en": Accent(AMERICAN_ONLY), "en-GB": Accent(BRITISH_ONLY, (("aw", "or"),))},
)
