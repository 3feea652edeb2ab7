"""Builds `en` and `en-GB` from SCOWL, whose lists come by spelling and by size (rarity)."""

from pathlib import Path

from tools.wordlists.frequency import most_frequent
from tools.wordlists.output import DATA, read_words
from tools.wordlists.sources import debian_package

COMMON_SIZE = 50
LARGEST_SIZE = 70
# The next size is mostly dialect, names and obsolete spellings, so only its words in use count.
SIFTED_SIZE = 80
IN_USE = 200_000
SHORTEST_SIFTED = 6
SPELLINGS = {"en": "american", "en-GB": "british"}
VARIANTS = (
    "british_z",
    "variant_1",
    "variant_2",
    "variant_3",
    "british_variant_1",
    "british_variant_2",
)
EVERY_SPELLING = ("english", *SPELLINGS.values(), *VARIANTS)
# SCOWL files these under one spelling, but children meet them on both sides of the Atlantic.
SHARED_SPELLINGS = {"axe"}
HERE = Path(__file__).parent


def build() -> dict[str, tuple[set[str], set[str]]]:
    """Each lexicon's common words and its rarer ones."""
    scowl = debian_package("scowl", "2020.12.07-2") / "usr/share/dict/scowl"
    added = read_words(HERE / "english_added.txt")
    dropped = read_words(HERE / "english_dropped.txt")
    words = _scowl_words(scowl, EVERY_SPELLING, LARGEST_SIZE)
    words |= _sifted_words(scowl, words | dropped) | added
    words -= dropped
    graded = read_words(DATA / "en/early.txt") | read_words(DATA / "en/everyday.txt")
    regional = _scowl_words(scowl, tuple(SPELLINGS.values()), LARGEST_SIZE) - SHARED_SPELLINGS

    lexicons = {}
    for name, spelling in SPELLINGS.items():
        foreign = regional - _scowl_words(scowl, ("english", spelling), LARGEST_SIZE)
        ordinary = _scowl_words(scowl, ("english", spelling), COMMON_SIZE) - added
        common = words & (ordinary | (graded - foreign))
        lexicons[name] = (common, words - common)
    return lexicons


def _sifted_words(scowl: Path, settled: set[str]) -> set[str]:
    """The longer words of SIFTED_SIZE that are in use and are no names, with their plurals.

    A short word is in use as a name or an abbreviation too often, so english_added.txt lists those.
    """
    candidates = _scowl_words(scowl, EVERY_SPELLING, SIFTED_SIZE) - settled
    names = {
        name.lower()
        for kind in ("upper", "proper-names")
        for path in scowl.glob(f"*-{kind}.*")
        if int(path.suffix[1:]) <= SIFTED_SIZE
        for name in read_words(path)
    }
    in_use = candidates.intersection(most_frequent("en", IN_USE)) - names
    words = {word for word in in_use if len(word) >= SHORTEST_SIFTED}
    return words | (candidates & {f"{word}s" for word in words})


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
