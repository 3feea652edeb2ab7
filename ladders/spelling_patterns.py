"""The spelling patterns that the built-in lists teach, and where each lies in a word."""

import re
from dataclasses import dataclass
from functools import cache

from ladders.errors import Message
from ladders.generate.spelling_lists import SpellingList, spelling_lists
from ladders.languages import language_of
from ladders.lexicon import load_lexicon
from ladders.words import fold

SILENT_LETTERS = "silent-letters"  # which are told by a word's sounds, not by its letters
SHORTEST_ROOT = 4  # after a prefix: there is none in "under" or "read"
_NAMED = {
    "double-letters": r"(?P<letters>([b-df-hj-np-tv-z])\2)",
    "m-before-m-b-p": r"[aeio](?P<letters>m)[mbp]",
    SILENT_LETTERS: r"(?!)",
}


@dataclass(frozen=True)
class Pattern:
    name: str  # that of its list
    label: Message
    words: tuple[str, ...]
    expression: re.Pattern[str]


@cache
def patterns_of(language: str) -> dict[str, Pattern]:
    """By name, in the order of the lists."""
    return {
        each.name: Pattern(each.name, each.label, each.words, re.compile(expression))
        for each in spelling_lists(language)
        if (expression := _expression(each))
    }


def _expression(listed: SpellingList) -> str:
    heading = str(listed.label.params.get("letters", ""))
    if not heading:
        return _NAMED.get(listed.name, "")
    ways = sorted((part.strip("-") for part in heading.split(", ")), key=len, reverse=True)
    letters = f"(?P<letters>{'|'.join(ways)})"
    if heading.startswith("-"):
        return f"(?P<stem>.+?){letters}s?$"
    return f"^{letters}(?P<root>.+)" if heading.endswith("-") else letters


def patterns_in(language: str, word: str) -> list[tuple[str, range]]:
    """The name of each pattern in the word, with the places of its letters."""
    return [
        (pattern.name, range(*match.span("letters")))
        for pattern in patterns_of(language).values()
        for match in pattern.expression.finditer(word)
        if word in pattern.words or _leaves_enough(language, match.groupdict())
    ]


def _leaves_enough(language: str, parts: dict[str, str]) -> bool:
    """An ending follows a syllable (not so in "fly"), and a prefix comes before a word."""
    if stem := parts.get("stem"):
        return not set(fold(stem)).isdisjoint(language_of(language).vowels)
    if root := parts.get("root"):
        words = load_lexicon(language).word_table_with(root, False).grades
        return len(root) >= SHORTEST_ROOT and root in words
    return True
