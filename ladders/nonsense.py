"""Which words of a chain are nonsense, and rules under which they count as right."""

from collections.abc import Iterable
from dataclasses import replace

from ladders.phonics.nonsense import nonsense_rows
from ladders.rules import Rules


def is_nonsense(rules: Rules, word: str) -> bool:
    """Whether it is a screened nonsense word, in a game that goes by sounds."""
    return (
        bool(rules.graphemes)
        and word in nonsense_rows(rules.lexicon.language)
        and rules.level_of(word) is None
    )


def decodable_nonsense(rules: Rules, words: Iterable[str]) -> list[str]:
    """The nonsense words among these that what has been taught can decode."""
    taught, rows = set(rules.graphemes), nonsense_rows(rules.lexicon.language)
    return [w for w in words if is_nonsense(rules, w) and taught.issuperset(rows[w].split())]


def with_nonsense(rules: Rules, words: Iterable[str]) -> Rules:
    """The rules, accepting the decodable nonsense words among these."""
    nonsense = decodable_nonsense(rules, words)
    return replace(rules, allowed={*rules.allowed, *nonsense}) if nonsense else rules
