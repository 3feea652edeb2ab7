"""Grades: a word's level, and whether it is sensitive or blocked, in whichever lexicon."""

from dataclasses import dataclass, field
from functools import cache

from ladders.languages import LANGUAGES, language_of
from ladders.words import fold, normalize

LEVELS = ("early", "everyday", "common", "all")

# A word's grade is its place in LEVELS plus these flags, so a lower grade is a better word.
EARLY, EVERYDAY, COMMON, ALL = range(4)
LEVEL_BITS = 3
SENSITIVE = 4
BLOCKED = 8

BLANK = "_"


@dataclass(frozen=True)
class WordTable:
    """The words that fill a given number of boxes, each under its identity or node."""

    grades: dict[str, int] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)  # only where it is not the identity
    variants: set[str] = field(default_factory=set)  # other clean spellings of some identity


EMPTY_TABLE = WordTable()


@dataclass(frozen=True)
class Grading:
    """A language's lists of easy, sensitive and blocked words."""

    levels: dict[str, int]
    sensitive: frozenset[str]
    blocked: frozenset[str]
    blocked_folded: frozenset[str]


@cache
def listed_words(language: str, name: str) -> frozenset[str]:
    """The words of one of a language's text files."""
    path = language_of(language).folder / f"{name}.txt"
    text = normalize(path.read_text(encoding="utf-8-sig"))
    return frozenset(word for line in text.splitlines() for word in line.partition("#")[0].split())


@cache
def grading(language: str) -> Grading:
    levels = dict.fromkeys(listed_words(language, "everyday"), EVERYDAY)
    levels.update(dict.fromkeys(listed_words(language, "early"), EARLY))
    blocked = listed_words(language, "blocked")
    return Grading(
        levels, listed_words(language, "sensitive"), blocked, frozenset(map(fold, blocked))
    )


@cache
def inviting_patterns(language: str) -> frozenset[str]:
    """Every blocked word, with and without accents, with one letter left blank."""
    graded = grading(language)
    return frozenset(
        word[:place] + BLANK + word[place + 1 :]
        for word in graded.blocked | graded.blocked_folded
        for place in range(len(word))
    )


def is_rude(text: str, apart_from: str = "") -> bool:
    """Whether a blocked word of any language, of three letters or more, occurs in the text.

    Those that occur in `apart_from` too do not count.
    """
    letters, harmless = fold(normalize(text)), fold(normalize(apart_from))
    words, longest = _rude_words()
    return any(
        letters[start:end] in words and letters[start:end] not in harmless
        for start in range(len(letters))
        for end in range(start + 3, min(start + longest, len(letters)) + 1)
    )


@cache
def _rude_words() -> tuple[frozenset[str], int]:
    """The blocked words of every language, and the length of the longest."""
    words = frozenset(word for language in LANGUAGES for word in grading(language).blocked_folded)
    return words, max(map(len, words))
