"""The words that may stand beside a teacher's own in a spelling ladder, indexed by runs."""

from bisect import bisect_left
from collections.abc import Iterable

from ladders.generate.spelling_steps import word_parts
from ladders.grades import COMMON, grading, is_rude
from ladders.rules import Rules
from ladders.runs import LONGEST_RUN, fewest_kept, run_between
from ladders.words import MAX_LETTERS, MIN_LETTERS

_LAST_CHARACTER = "\U0010ffff"


class RunIndex:
    """Words sorted from the front and from the back, since a run keeps one end or both."""

    def __init__(self, words: Iterable[str]) -> None:
        self._forwards = sorted(words)
        self._backwards = sorted(word[::-1] for word in self._forwards)

    def near(self, word: str) -> set[str]:
        """The words that one run leads to, or from."""
        kept = fewest_kept(len(word))
        found: set[str] = set()
        for size in range(kept + 1):
            head, tail = word[:size], word[len(word) - kept + size :]
            if len(head) >= len(tail):
                found.update(o for o in _beginning(self._forwards, head) if o.endswith(tail))
            else:
                start = head[::-1]
                ending = _beginning(self._backwards, tail[::-1])
                found.update(other[::-1] for other in ending if other.endswith(start))
        longest = len(word) + LONGEST_RUN
        return {other for other in found if len(other) <= longest and run_between(word, other)}


def _beginning(words: list[str], letters: str) -> list[str]:
    return words[bisect_left(words, letters) : bisect_left(words, letters + _LAST_CHARACTER)]


def familiar_index(rules: Rules) -> RunIndex:
    """All of an own list, or the language's graded words, which a lexicon may grade otherwise."""

    def make() -> RunIndex:
        if not rules.lexicon.built_in:
            lengths = range(MIN_LETTERS, MAX_LETTERS + 1)
            return RunIndex(word for length in lengths for word in _common_words(rules, length))
        return RunIndex(set(map(rules.identity, grading(rules.lexicon.language).levels)))

    return rules.lexicon.run_indexes.get(("familiar", rules.fold_diacritics), make)


def ungraded_near(rules: Rules, word: str) -> set[str]:
    """Common words a run away that are too long to have been graded, so may well be familiar.

    None is much longer than the word. They were not vetted, so none holds a rude word.
    """
    shortest = max(word_parts(rules.lexicon.language).graded_up_to + 1, len(word) - LONGEST_RUN)
    indexes = (_common_index(rules, length) for length in range(shortest, len(word) + 2))
    return {other for index in indexes for other in index.near(word) if not is_rude(other)}


def _common_index(rules: Rules, length: int) -> RunIndex:
    return rules.lexicon.run_indexes.get(
        (length, rules.fold_diacritics), lambda: RunIndex(_common_words(rules, length))
    )


def _common_words(rules: Rules, length: int) -> list[str]:
    grades = rules.lexicon.word_table(length, rules.fold_diacritics).grades
    return [word for word, grade in grades.items() if grade <= COMMON]
