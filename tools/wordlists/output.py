"""Reads and writes the plain-text files in ladders/data/."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "ladders" / "data"
LENGTHS = range(2, 16)
_LIGATURES = str.maketrans({"ß": "ss", "œ": "oe", "æ": "ae"})


def fold(word: str) -> str:
    """The word without accents, and with ß, œ and æ written as two letters."""
    decomposed = unicodedata.normalize("NFD", word.translate(_LIGATURES))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def read_words(path: Path) -> set[str]:
    """The words of a list, which white space separates. A line starting with # is a comment."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def read_lexicon(name: str) -> set[str]:
    """Every word of a shipped lexicon, at whichever level, in lower case."""
    paths = (DATA / "lexicons" / name).glob("*.txt")
    words = {word for path in paths for word in path.read_text(encoding="utf-8").lower().split()}
    return words - {"[common]", "[all]"}


def write_lexicon(name: str, common: set[str], rarer: set[str]) -> int:
    """Write one file for each folded length, and return how many words they hold."""
    folder = DATA / "lexicons" / name
    folder.mkdir(parents=True, exist_ok=True)
    common_words, rarer_words = _by_length(common), _by_length(rarer - common)
    for length in LENGTHS:
        lines = ["[common]", *common_words[length], "[all]", *rarer_words[length], ""]
        (folder / f"{length:02}.txt").write_text("\n".join(lines), encoding="utf-8", newline="\n")
    return sum(len(common_words[length]) + len(rarer_words[length]) for length in LENGTHS)


def _by_length(words: Iterable[str]) -> dict[int, list[str]]:
    groups = defaultdict(list)
    for word in sorted(words, key=str.lower):
        if len(word) >= LENGTHS.start:
            groups[len(fold(word.lower()))].append(word)
    return groups
