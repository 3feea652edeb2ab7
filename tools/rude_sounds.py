"""Whether a made-up English word would sound rude, in any of the game's languages.

Spellings are reduced to rough sounds, one character each, so that phuc, fuk and fuck are one.
It errs on the side of refusing: there are plenty of other made-up words.
"""

import re
from functools import cache

from ladders import LANGUAGES, fold, is_rude
from ladders.grades import grading

# Applied in order. Capitals are sounds with no letter of their own: Sh, Ch, Th, Ng, and the long
# vowels of rain, see, high, boat and moon.
_SHARED = "ph>f ck>k qu>kw x>ks c(?=[eiy])>s c>k q>k"
_SPELLINGS = {
    "en": (
        "^kn>n ^wr>r wh>w mb$>m t?ch>C sh>S th>T dge>j ng>N igh>I ee|ea>E a[iy]>A oa>O oo|ew|ue>U "
        "ie$>I a[uw]>o [eiu]r(?![aeiou])>u (?<=[ao])r(?![aeiou])> a(.)e$>A\\1 e(.)e$>E\\1 "
        f"[iy](.)e$>I\\1 o(.)e$>O\\1 u(.)e$>U\\1 {_SHARED} (?<=.)y>i (?<=..)e$>"
    ),
    "de": f"sch>S ^s(?=[pt])>S chs>ks ch>k t?z>ts v>f w>v ei>I ie>E ng>N {_SHARED} (?<=..)e$>",
    "fr": f"ch>S qu>k gu(?=[ei])>g e?au>O ou>U eu>u ai>A {_SHARED} (?<=..)(es?|er|ez)$>",
}
# How an English ear may also take a vowel of these languages.
_ALSO_HEARD = {"en": {}, "de": {"u": "U", "o": "O"}, "fr": {"u": "U", "i": "E", "o": "O"}}
_VOWELS = "[aeiouAEIOU]+"
# Consonants that are easily taken for each other become one.
_BLURRED = str.maketrans("bdgvTzjCN", "ptkffsSSn")
# Model-labelled. Stems that the lists lack, and words so strong that one sound away is too near.
_STEMS = "cun nig fap wap spaz jiz poof prat pube shag smeg tard"
_STRONGEST = "fuck cunt wank twat bitch slut fick shit piss cock dick nig wog fag kike"


def rough_sounds(word: str, language: str = "en") -> str:
    sounds = fold(word)
    for rule in _SPELLINGS[language].split():
        pattern, _, sound = rule.partition(">")
        sounds = re.sub(pattern, sound, sounds)
    return re.sub(r"(.)\1", r"\1", sounds)


@cache
def _listed(name: str) -> frozenset[str]:
    """The rough sounds of the blocked or the sensitive words of every language."""
    found = set()
    for language in LANGUAGES:
        also = str.maketrans(_ALSO_HEARD[language])
        for word in getattr(grading(language), name):
            sounds = rough_sounds(word, language)
            found |= {sounds, sounds.translate(also), rough_sounds(word)}
    return frozenset(found)


@cache
def _near_misses() -> frozenset[str]:
    english = {rough_sounds(word) for word in [*grading("en").blocked, *_STEMS.split()]}
    blurred = {sounds.translate(_BLURRED) for sounds in english}
    return frozenset(blurred | {re.sub(_VOWELS, "_", sounds) for sounds in english})


def _one_off(sounds: str) -> set[str]:
    """The sounds with any one of them left open, or with room for one more."""
    return {
        f"{sounds[:at]}?{sounds[at + gap :]}" for at in range(len(sounds) + 1) for gap in (0, 1)
    }


@cache
def _beside_the_strongest() -> frozenset[str]:
    return frozenset(each for word in _STRONGEST.split() for each in _one_off(rough_sounds(word)))


def seems_rude(word: str) -> bool:
    """Whether it holds the letters or sounds of a blocked word, or comes close to one."""
    sounds = rough_sounds(word)
    runs = {sounds[at:stop] for at in range(len(sounds)) for stop in range(at + 3, len(sounds) + 1)}
    misses = {sounds.translate(_BLURRED), re.sub(_VOWELS, "_", sounds)}
    return (
        is_rude(word)
        or any(stem in word for stem in _STEMS.split())
        or sounds in _listed("sensitive")
        or bool({*runs, *(rough_sounds(word, each) for each in LANGUAGES)} & _listed("blocked"))
        or word.endswith(("uck", "unt"))  # asks to be rhymed
        or bool(misses & _near_misses())
        or bool(_one_off(sounds) & _beside_the_strongest())
    )
