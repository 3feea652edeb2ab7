"""Builds `en` and `en-GB` from SCOWL, whose lists come by spelling and by size (rarity)."""

from pathlib import Path

from tools.wordlists.output import DATA, read_words
from tools.wordlists.sources import debian_package

COMMON_SIZE = 50
LARGEST_SIZE = 70
SPELLINGS = {"en": "american", "en-GB": "british"}
VARIANTS = ("british_z", "variant_1", "variant_2", "british_variant_1", "british_variant_2")
# SCOWL files these under one spelling, but children meet them on both sides of the Atlantic.
SHARED_SPELLINGS = {"axe"}
HERE = Path(__file__).parent


def build() -> dict[str, tuple[set[str], set[str]]]:
    """Each lexicon's common words and its rarer ones."""
    scowl = debian_package("scowl", "2020.12.07-2") / "usr/share/dict/scowl"
    words = _scowl_words(scowl, ("english", *SPELLINGS.values(), *VARIANTS), LARGEST_SIZE)
    words |= read_words(HERE / "english_added.txt")
    words -= read_words(HERE / "english_dropped.txt")
    graded = read_words(DATA / "en/early.txt") | read_words(DATA / "en/everyday.txt")
    regional = _scowl_words(scowl, tuple(SPELLINGS.values()), LARGEST_SIZE) - SHARED_SPELLINGS

    lexicons = {}
    for name, spelling in SPELLINGS.items():
        foreign = regional - _scowl_words(scowl, ("english", spelling), LARGEST_SIZE)
        ordinary = _scowl_words(scowl, ("english", spelling), COMMON_SIZE)
        common = words & (ordinary | (graded - foreign))
        lexicons[name] = (common, words - common)
    return lexicons


def _scowl_words(scowl: Path, spellings: tuple[str, ...], largest_size: int) -> set[str]:
    """Plain words only: SCOWL keeps names, abbreviations and numerals in files of other names."""
    return {
        word
        for spelling in spellings
        for path in scowl.glob(f"{spelling}-words.*")
        if int(path.suffix[1:]) <= largest_size
        for word in read_words(path)
        if word.isalpha() and word.islower()
    }
