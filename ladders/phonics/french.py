"""French graphemes, in stages that follow a usual order of the first year (CP).

A sound is named by its plainest spelling. Open and closed o are one sound, as are the two of eu,
and un is in. The glides of pied, oui and huit count as i, ou and u; `y` is that of paille.
"""

from ladders.errors import gettext_noop
from ladders.languages import FRENCH
from ladders.phonics.system import SILENT, Phonics, stages_of

_SEQUENCE = (
    (
        "premiers-sons",
        gettext_noop("First sounds: a, e, i, o, u, é, l, r, m, silent e"),
        "a e i o u é l r m e=mute",
    ),
    ("consonnes-longues", gettext_noop("Long consonants: s, f, v, ch, j, n"), "s f v ch j n"),
    ("consonnes-courtes", gettext_noop("Short consonants: p, t, b, d, c"), "p t b d c"),
    ("ou-on-oi", gettext_noop("Two letters, one sound: ou, on, an, in, oi"), "ou on an in oi"),
    (
        "lettres-muettes",
        gettext_noop("Silent letters: t, s, d, x, p, h"),
        "t=mute s=mute d=mute x=mute p=mute h",
    ),
    (
        "e-ouvert",
        gettext_noop("Accents and open e: è, ê, ai, ei, â, î, ô, û"),
        "è ê e=è ai ei à â î ô û",
    ),
    (
        "autres-consonnes",
        gettext_noop("More consonants: g, gu, qu, k, z, x, s as in “rose”"),
        "g gu qu k z s=z x y=i",
    ),
    (
        "consonnes-doubles",
        gettext_noop("Doubled consonants: ll, ss, tt, rr, mm, nn, pp, ff"),
        "ll ss tt rr mm nn pp ff cc",
    ),
    ("au-eau-eu", gettext_noop("More vowels: au, eau, eu, œu, en"), "au eau eu œu en"),
    ("c-g-doux", gettext_noop("Soft c and g: c, ç, g, ge"), "c=s ç g=j ge"),
    ("er-ez-et", gettext_noop("Endings: er, ez, et"), "er ez et e=é"),
    (
        "nasales",
        gettext_noop("More nasal vowels: ain, ein, un, oin, ien, am, em, im, om"),
        "ain ein un oin ien am em im om",
    ),
    (
        "gn-ill",
        gettext_noop("Last sounds: gn, ph, ill, il, y, oy, ay"),
        "gn ph ill il y oy ay uy",
    ),
    (
        "graphies-rares",
        gettext_noop("Rare spellings, as in “femme”, “six” and “faim”"),
        "ent c=mute g=mute l=mute f=mute b=mute r=mute m=mute z=mute t=s x=gz x=s x=z ch=k c=g "
        "sc th w w=v q ck sh bb dd gg ng e=a u=o oo en=in aim ym yn um aî oî où oû ë ï œ ue ey "
        "ai=e ay=èi",
    ),
)

_SAME_SOUND = {
    "a": "à â", "i": "î ï", "o": "ô au eau", "u": "û", "é": "er ez", "è": "ê ë ai aî ei et ey",
    "eu": "œu œ ue", "ou": "où oû oo w", "oi": "oî", "an": "en am em", "on": "om",
    "in": "ain ein un im aim ym yn um", "k": "c qu cc q ck", "s": "ss ç sc", "g": "gu gg",
    "j": "ge", "f": "ff ph", "l": "ll", "t": "tt th", "r": "rr", "m": "mm", "n": "nn", "p": "pp",
    "b": "bb", "d": "dd", "ch": "sh", "y": "il", "y iy": "ill", SILENT: "h ent",
}  # fmt: skip
_PARTS = {
    "x": "k s", "gz": "g z", "iy": "i y", "ien": "i in", "oin": "ou in", "oy": "oi y", "ay": "è y",
    "uy": "u i y", "èi": "è i",
}  # fmt: skip

# In the order of the graphemes, a stage to a line or two.
_EXAMPLES = """
ami le ri moto mur bébé lama rue mal lune
sol fil vélo chat joli nid
papa tube bol dé sac
loup pont maman lapin roi
lit souris nid noix loup hibou
mère fête mer lait reine là âne île rôti mûr
gare bague quatre kilo zéro rose taxi stylo
balle tasse botte terre pomme canne nappe coffre accord
jaune eau feu cœur dent
puce leçon page pigeon
jouer nez jouet pied
main plein brun coin chien jambe temps timbre ombre
ligne photo paille soleil yaourt voyage crayon tuyau
jouent banc long outil clef plomb gars automne riz potion exemple six dixième chorale second
scie thé kiwi wagon cinq ticket short abbé addition toboggan parking femme album foot
examen faim thym lynx parfum maître boîte où goût noël maïs œil cueille poney faisons pays
"""

_NASAL = frozenset({
    "on", "an", "in", "en", "un", "ain", "ein", "oin", "ien", "am", "em", "im", "om",
})  # fmt: skip
# More often two graphemes than one, so never guessed in a word that is not known.
_SELDOM_ONE = frozenset({
    "ent", "sc", "ng", "oo", "ue", "um", "ym", "yn", "aim", "ge", "il", "ey", "sh",
})  # fmt: skip

# Model-labelled groups of graphemes that beginners mix up, by look or by sound.
_ALIKE = """
b d p, p qu, t d, f v, ch j, s ch, s z, ss z, c g, qu gu, m n, n gn, l r, l ill, ll ill, a o, i u,
u ou, e é è, é ai, e eu, eu ou, on ou, on an, an in, en on, oi ou, oi oin, ain ai, ien ein, au ou
"""

FRENCH_PHONICS = Phonics(
    language=FRENCH,
    stages=stages_of(_SEQUENCE),
    first_sounds={box: sound for sound, boxes in _SAME_SOUND.items() for box in boxes.split()},
    example_words=_EXAMPLES,
    vowels=(*"aàâeéèêëiîïoôœuû", "y=", "ym", "yn"),
    before_blends={"p", "t", "b", "d", "ou"},
    alike=_ALIKE,
    parts=_PARTS,
    never_one=("iy", "oy", "ay", "uy", "èi"),
    only_last=("er", "ez", "et"),
    not_before_vowels=_NASAL,
    seldom_one=_SELDOM_ONE,
    mistaken_for={"e": "eu", "eu": "e", "é": "è", "è": "é"},
    adds_s=False,  # no plural is in for_chains.txt, and mois is no form of moi
    inflections=("e", "é", "ée", "er"),
    lists_chain_words=True,
)
