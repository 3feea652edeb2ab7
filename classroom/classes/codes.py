"""Class codes, which are easy to copy from the board and suggest no rude word."""

import re
import secrets
from functools import cache

from classroom.models import SchoolClass
from ladders import LANGUAGES, is_rude
from ladders.grades import grading

# No vowels, and neither half of a pair that looks alike: 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V Y.
ALPHABET = "CDFHJKMNPRTWX3479"
LENGTH = 6
DIGITS_AS_LETTERS = str.maketrans("3479", "eatg")
# Abbreviations, which no list of words holds.
SUGGESTIVE = re.compile(r"f[ckx]|wtf|fdp|ntm|ptn|pd|hj|mf|kkk|xx|hh|thc")


def new_class_code() -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        if not suggests_rudeness(code) and not SchoolClass.objects.filter(code=code).exists():
            return code


def clean_code(text: str) -> str:
    """A code as it is stored, from a code as a child typed it."""
    return re.sub(r"[^A-Z0-9]", "", text[:100].upper())


def suggests_rudeness(code: str) -> bool:
    """Whether the code reads as rude: with digits as letters, without them, or without vowels."""
    spelt = code.lower().translate(DIGITS_AS_LETTERS)
    letters_only = re.sub(r"\d", "", code.lower())
    if is_rude(spelt) or SUGGESTIVE.search(spelt) or SUGGESTIVE.search(letters_only):
        return True
    readings = f"{_consonants(spelt)} {_consonants(letters_only)}"
    return any(skeleton in readings for skeleton in _rude_skeletons())


def _consonants(word: str) -> str:
    return re.sub("[aeiou]", "", word).replace("c", "k")


@cache
def _rude_skeletons() -> frozenset[str]:
    words = (word for language in LANGUAGES for word in grading(language).blocked_folded)
    return frozenset(skeleton for skeleton in map(_consonants, words) if len(skeleton) >= 3)
