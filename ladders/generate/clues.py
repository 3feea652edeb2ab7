"""Clue ladders: every word after the start is the answer to a clue."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property, lru_cache

from ladders.errors import Shape
from ladders.generate.puzzles import Puzzle, puzzle_from
from ladders.generate.walker import ChainLink, Walker, ends_in_added_s
from ladders.generate.word_forms import word_forms
from ladders.grades import listed_words
from ladders.languages import language_of
from ladders.moves import step
from ladders.rules import Rules
from ladders.words import fold, normalize, untie

_WORD = re.compile(r"[^\W\d_]+")
_WITHOUT_UMLAUT = str.maketrans("äöü", "aou")
_FUNCTION_WORD_COST = 3.0


@cache
def _entries(language: str) -> list[tuple[str, str]]:
    """Each word as its clue means it, so a German noun with its capital, and the clue."""
    if not language_of(language).has_clues:
        return []
    path = language_of(language).folder / "clues.tsv"
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    rows = (line.partition("\t") for line in lines if not line.startswith("#"))
    return [(word.strip(), clue.strip()) for word, _, clue in rows if clue.strip()]


@cache
def _clues(language: str) -> dict[str, str]:
    """By the word in lower case. Accents tell words apart (Bar, Bär), but œ and oe do not."""
    clues = {normalize(word): clue for word, clue in _entries(language)}
    return {untie(word): clue for word, clue in clues.items()} | clues


@cache
def clued_spellings(language: str) -> dict[str, str]:
    """For each word with a built-in clue, how that clue would have it written: essen or Essen."""
    return {normalize(word): word for word, _clue in _entries(language_of(language).code)}


@cache
def function_words(language: str) -> frozenset[str]:
    """Articles, pronouns and their like, if the language lists them. They make dull answers."""
    is_listed = (language_of(language).folder / "function_words.txt").exists()
    return listed_words(language, "function_words") if is_listed else frozenset()


@cache
def _words_by_clue(language: str) -> dict[str, list[str]]:
    """Words that no clue could tell apart (gray, grey) are given the same one."""
    words = defaultdict(list)
    for word, clue in _entries(language):
        words[clue].append(normalize(word))
    return dict(words)


def clue_for(word: str, language: str = "en") -> str | None:
    """The built-in clue, if the language has them."""
    return _clues(language_of(language).code).get(normalize(word))


def gives_away(clue: str, word: str, language: str = "en") -> bool:
    """Whether the clue holds the answer, a form of it, or a longer word made from it.

    Accents are ignored even where they count: a pupil could copy all the rest.
    """
    answer, forms = fold(normalize(word)), word_forms(language_of(language).code)
    return bool(answer) and any(forms.betrays(other, answer) for other in _mentioned(clue))


def avoided_in(rules: Rules, clue: str) -> list[str]:
    """The clue's words that are to be avoided, or are the plural of such a word."""
    words = dict.fromkeys(_WORD.findall(normalize(clue))) if rules.avoid else ()
    return [
        word
        for word in words
        if any(rules.avoids(rules.identity(each)) for each in (word, *_singulars(rules, word)))
    ]


def _singulars(rules: Rules, word: str) -> list[str]:
    """The words that this may be the plural of: cats of cat, Bäume of Baum, but not hiss of his."""
    stems = (
        stem
        for ending in word_forms(rules.lexicon.language).plurals
        if (stem := word.removesuffix(ending)) != word and len(stem) > 2 and stem[-1] != ending
    )
    return [
        each
        for stem in stems
        for each in (stem, stem.translate(_WITHOUT_UMLAUT))
        if rules.level_of(each) is not None
    ]


@lru_cache(maxsize=4096)
def _mentioned(clue: str) -> frozenset[str]:
    return frozenset(_WORD.findall(fold(normalize(clue))))


class ClueWalker(Walker):
    """Draws chains of words that have a built-in clue."""

    @cached_property
    def clues(self) -> dict[str, str]:
        return _clues(self.rules.lexicon.language)

    def admits(self, word: str) -> bool:
        return word in self.clues and not avoided_in(self.rules, self.clues[word])

    def permits(self, before: ChainLink, after: ChainLink) -> bool:
        """Whether the clue fits neither the word above nor another that the same move reaches."""
        fitting = _words_by_clue(self.rules.lexicon.language).get(self.clues.get(after.word, ""))
        return not any(
            rival == before.word or step(self.rules, before.word, rival).move == after.move
            for rival in fitting or ()
            if rival != after.word
        )

    def word_cost(self, word: str) -> float:
        """A harder word is no worse here: beyond `early`, its clue is what teaches a meaning."""
        return (
            1.3 * ends_in_added_s(self.rules, word)
            + 0.4 * ("___" in self.clues[word])
            + _FUNCTION_WORD_COST * (word in function_words(self.rules.lexicon.language))
        )

    def may_join(self, path: list[ChainLink], link: ChainLink) -> bool:
        """Whether no clue of the ladder holds one of its answers, which no layout could hide."""
        return not any(
            fold(link.word) in _mentioned(self.clues.get(earlier.word, ""))
            or fold(earlier.word) in _mentioned(self.clues.get(link.word, ""))
            for earlier in path[1:]
        )


def clue_ladders(
    rules: Rules,
    length: int,
    steps: int,
    *,
    count: int = 1,
    seed: int | None = None,
    exclude: Iterable[tuple[str, str]] = (),
) -> list[Puzzle]:
    """Ladders from a word of `length` boxes, through words that have a built-in clue."""
    walker = ClueWalker(rules, exclude)
    keys = walker.draw_keys(Shape(length, steps, count), seed)
    return [
        replace(puzzle_from(key), clues=[walker.clues[word] for word in key[1:]]) for key in keys
    ]
