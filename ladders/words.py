"""Normalizing, folding and sorting words."""

import re
import unicodedata

MIN_LETTERS = 2
MAX_LETTERS = 15

_ACCENTS = re.compile("[\u0300-\u036f]+")


def normalize(text: str) -> str:
    """Trimmed, composed and in lower case. Unlike `casefold`, this keeps ß."""
    if text.isascii():
        return text.strip().lower()
    return unicodedata.normalize("NFC", text.strip().strip("\ufeff\u200b").lower())


def fold(word: str) -> str:
    """The word without its accents, with ß as ss, œ as oe and æ as ae."""
    word = word.lower()
    if word.isascii():
        return word
    bare = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", word)))
    return untie(bare).replace("ß", "ss")


def untie(word: str) -> str:
    """The word as a keyboard without œ and æ types it."""
    return word.replace("œ", "oe").replace("æ", "ae")


def alphabetical(word: str) -> tuple[str, str]:
    """A sort key that files é under e, as a dictionary does."""
    return fold(word), word
