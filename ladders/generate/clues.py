"""Clue ladders: every word after the start is the answer to a clue."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property, lru_cache

from ladders.errors import Message, NoPuzzle, Shape, gettext_noop
from ladders.generate.puzzles import Puzzle, puzzle_from
from ladders.generate.walker import ChainLink, Walker, ends_in_added_s
from ladders.grades import grading
from ladders.languages import language_of
from ladders.moves import step
from ladders.rules import Rules
from ladders.words import fold, normalize

_WORD = re.compile(r"[^\W\d_]+")
_ENDINGS = ("s", "es", "ed", "ing", "er", "ers", "est", "y", "ly", "ful")
_IRREGULAR = """
be am is are was were been being, do does did done doing, go goes went gone going, have has had,
bad worse worst, good better best, child children, foot feet, goose geese, half halves,
knife knives, leaf leaves, man men, mouse mice, person people, shelf shelves, tooth teeth,
wife wives, wolf wolves, woman women, begin began begun, bend bent, bite bit bitten,
blow blew blown, break broke broken, bring brought, build built, buy bought, catch caught,
come came, dig dug, draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten,
fall fell fallen, feed fed, feel felt, find found, fly flew flown, freeze froze frozen, get got,
give gave given, grow grew grown, hang hung, hear heard, hide hid hidden, hold held, keep kept,
know knew known, lay laid, lead led, leave left, lend lent, light lit, lose lost, make made,
meet met, pay paid, ride rode ridden, ring rang rung, run ran, say said, see saw seen, sell sold,
send sent, shake shook, shine shone, sing sang sung, sink sank sunk, sit sat, sleep slept,
slide slid, speak spoke spoken, spend spent, spin spun, stand stood, stick stuck, sting stung,
sweep swept, swim swam swum, swing swung, take took taken, teach taught, tell told, think thought,
throw threw thrown, wake woke woken, wear wore worn, win won, write wrote written
"""
_FIRST_FORM = {form: forms[0] for forms in map(str.split, _IRREGULAR.split(",")) for form in forms}


@cache
def _clues(language: str) -> dict[str, str]:
    if not language_of(language).has_clues:
        return {}
    path = language_of(language).folder / "clues.tsv"
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    rows = (line.partition("\t") for line in lines if not line.startswith("#"))
    return {normalize(word): clue.strip() for word, _, clue in rows if clue.strip()}


@cache
def _words_by_clue(language: str) -> dict[str, list[str]]:
    """Words that no clue could tell apart (gray, grey) are given the same one."""
    words = defaultdict(list)
    for word, clue in _clues(language).items():
        words[clue].append(word)
    return dict(words)


def clue_for(word: str, language: str = "en") -> str | None:
    """The built-in clue, if the language has them."""
    return _clues(language_of(language).code).get(normalize(word))


def gives_away(clue: str, word: str) -> bool:
    """Whether the clue holds the answer, an English form of it, or a longer word made from it."""
    answer = fold(normalize(word))
    stems = _stems(answer)
    return bool(answer) and any(
        stems & _stems(other) or _is_made_from(other, answer) for other in _words_of(clue)
    )


def avoided_in(rules: Rules, clue: str) -> list[str]:
    """The clue's words that are to be avoided, or are such a word with an s added."""
    words = dict.fromkeys(_WORD.findall(normalize(clue))) if rules.avoid else ()
    return [
        word
        for word in words
        if rules.avoids(rules.identity(word))
        or (ends_in_added_s(rules, word) and rules.avoids(rules.identity(word[:-1])))
    ]


def _words_of(clue: str) -> list[str]:
    return _WORD.findall(fold(normalize(clue)))


def _stems(word: str) -> set[str]:
    """The word, and whatever it could be a form of: baking gives bak and bake."""
    stems = {word}
    for ending in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) >= 2:
            guesses = [stem, stem[:-1] if stem[-1] == stem[-2] else ""]
            guesses += [f"{stem}e"] if ending[0] in "eiy" else []
            guesses += [f"{stem[:-1]}y"] if stem.endswith("i") else []
            stems.update(guess for guess in guesses if len(guess) >= 3 and guess != "the")
    return {_FIRST_FORM.get(stem, stem) for stem in stems}


def _is_made_from(other: str, answer: str) -> bool:
    """Whether the other word begins or ends with the answer.

    Short answers occur by chance (cat in catch), so for them the rest must be a word too.
    """
    rests = {other.removeprefix(answer), other.removesuffix(answer)} - {other}
    if len(answer) > 3:
        return bool(rests)
    return len(answer) == 3 and any(
        len(rest) >= 3 and rest in grading("en").levels for rest in rests
    )


@lru_cache(maxsize=4096)
def _mentioned(clue: str) -> frozenset[str]:
    return frozenset(_words_of(clue))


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
        return 1.3 * ends_in_added_s(self.rules, word) + 0.4 * ("___" in self.clues[word])

    def may_join(self, path: list[ChainLink], link: ChainLink) -> bool:
        """Whether no clue of the ladder holds one of its answers, which no layout could hide."""
        return not any(
            link.word in _mentioned(self.clues.get(earlier.word, ""))
            or earlier.word in _mentioned(self.clues.get(link.word, ""))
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
    if not language_of(rules.lexicon.language).has_clues:
        template = gettext_noop(
            "Only English words have built-in clues. Make a ladder and write its clues yourself."
        )
        raise NoPuzzle(Message(template))
    walker = ClueWalker(rules, exclude)
    keys = walker.draw_keys(Shape(length, steps, count), seed)
    return [
        replace(puzzle_from(key), clues=[walker.clues[word] for word in key[1:]]) for key in keys
    ]
