"""Which words are forms of one another, or made from one another, so that one betrays the other."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from ladders.grades import grading
from ladders.languages import language_of
from ladders.words import fold

_SHORTEST_STEM = 3


@dataclass(frozen=True)
class WordForms:
    """The `forms` table of a language's word_parts.toml. It has no accents, so Bäume is baume."""

    endings: tuple[str, ...]
    plurals: tuple[str, ...]
    respellings: tuple[tuple[str, str, str], ...]
    undoubles: bool
    participle_prefix: str
    not_stems: frozenset[str]
    first_forms: Mapping[str, frozenset[str]]
    joints: tuple[str, ...]
    familiar: frozenset[str]

    def betrays(self, other: str, answer: str) -> bool:
        """Whether the other word is the answer, a form of it, or a longer word made from it."""
        stems = self.stems(answer)
        return (
            not stems.isdisjoint(self.stems(other))
            or self._is_made_from(other, answer)
            or (bool(self.joints) and any(self._is_compound(other, stem) for stem in stems))
        )

    def stems(self, word: str) -> set[str]:
        """The word, and whatever it could be a form of: baking gives bak and bake."""
        guesses = {g for g in self._guesses(word) if len(g) >= _SHORTEST_STEM} - self.not_stems
        return {first for stem in {word} | guesses for first in self.first_forms.get(stem, [stem])}

    def _guesses(self, word: str) -> Iterator[str]:
        for ending in self.endings:
            stem = word.removesuffix(ending)
            if stem == word or len(stem) < 2:
                continue
            yield stem
            if ending.endswith(("t", "n")):
                yield stem.removeprefix(self.participle_prefix)
            if self.undoubles and stem[-1] == stem[-2]:
                yield stem[:-1]
            for old, new, before in self.respellings:
                if stem.endswith(old) and (not before or ending[0] in before):
                    yield stem.removesuffix(old) + new

    def _is_made_from(self, other: str, answer: str) -> bool:
        """Whether the other word begins or ends with the answer.

        Short answers occur by chance (cat in catch), so for them the rest must be a word too.
        """
        rests = {other.removeprefix(answer), other.removesuffix(answer)} - {other}
        if len(answer) > 3:
            return bool(rests)
        return len(answer) == 3 and any(map(self._is_word, rests))

    def _is_compound(self, other: str, stem: str) -> bool:
        """Whether the stem is joined to other words: Backofen, Eigelb, Kinderbuchladen."""
        before, found, after = other.partition(stem)
        if not found or not (before or after) or stem in self.not_stems:
            return False
        heads = (before.removesuffix(joint) for joint in ("", *self.joints))
        tails = (after.removeprefix(joint) for joint in ("", *self.joints))
        return (not before or any(map(self._is_word, heads))) and any(
            self._is_word(tail) or (before and not tail) for tail in tails
        )

    def _is_word(self, letters: str) -> bool:
        return len(letters) >= _SHORTEST_STEM and letters in self.familiar


@cache
def word_forms(language: str) -> WordForms:
    path = language_of(language).folder / "word_parts.toml"
    data = tomllib.loads(path.read_text(encoding="utf-8"))["forms"]
    first_forms = defaultdict(set)
    for forms in map(str.split, fold(data["irregular"]).split(",")):
        for form in forms:
            first_forms[form].add(forms[0])
    return WordForms(
        endings=tuple(fold(data["endings"]).split()),
        plurals=tuple(data["plurals"].split()),
        respellings=tuple(map(tuple, data["respellings"])),
        undoubles=data["undoubles"],
        participle_prefix=data["participle_prefix"],
        not_stems=frozenset(fold(data["not_stems"]).split()),
        first_forms={form: frozenset(firsts) for form, firsts in first_forms.items()},
        joints=tuple(data["joints"].split()),
        familiar=frozenset(map(fold, grading(language).levels)),
    )
