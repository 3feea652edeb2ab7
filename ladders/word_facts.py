"""What makes a familiar word a poorer one to offer. No level and no mark depends on it."""

from dataclasses import dataclass
from functools import cache

from ladders.grades import listed_words
from ladders.languages import language_of
from ladders.lexicon import Lexicon

# For each lexicon, the list of the words that only its language's other country uses.
_FOREIGN_LISTS = {"en": "british", "en-GB": "american"}


@dataclass(frozen=True)
class WordFacts:
    """Sets of spellings, from the lists beside a language's grades."""

    foreign: frozenset[str]  # pram, to an American class
    literary: frozenset[str]  # subjunctives and the passé simple
    advanced: frozenset[str]  # beyond a child of nine
    function_words: frozenset[str]
    inflected: frozenset[str]

    @property
    def unfit(self) -> frozenset[str]:
        """The words that suit no age."""
        return self.foreign | self.literary


def word_facts(lexicon: Lexicon) -> WordFacts:
    """A teacher's own list belongs to no country."""
    return _read(lexicon.language, _FOREIGN_LISTS.get(lexicon.name) if lexicon.built_in else None)


@cache
def _read(language: str, foreign: str | None) -> WordFacts:
    def listed(name: str | None) -> frozenset[str]:
        exists = name and (language_of(language).folder / f"{name}.txt").exists()
        return listed_words(language, name) if exists else frozenset()

    return WordFacts(*map(listed, (foreign, "literary", "advanced", "function_words", "inflected")))
