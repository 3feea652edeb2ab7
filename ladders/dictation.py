"""Dictated words: the grapheme tiles to offer, and the graphemes that a pupil confused."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from random import Random

from ladders.grades import grading
from ladders.phonics.english import GRAPHEMES, TAUGHT_SOUNDS, is_split, is_vowel
from ladders.rules import Rules

DISTRACTORS = 3

# Model-labelled groups of graphemes that beginners mix up, by look or by sound.
_ALIKE = """
b d p, p qu, m n, n ng nk, t d, f v th, g c k ck, s z, sh ch th, s sh, j ch, w r l, w y, h n, x ck,
a e, e i, a u, o u, a a-e, e e-e, i i-e, o o-e, u u-e, a ai ay, e ee ea, i igh ie, o oa ow oo,
ar or er ir ur, air ear, oi oy, ou ow aw au
"""


def offered_tiles(rules: Rules, before: str, word: str, *, seed: int | None) -> list[str]:
    """Shuffled tiles: all that `word` needs, the one it takes out of `before`, and distractors.

    A distractor is a taught grapheme that sounds like no tile of the word, so what the pupil hears
    has one spelling. No spare tile lets the tiles spell a blocked word that they could not before.
    """
    random = Random(f"{seed} {before} {word}") if seed is not None else Random()
    needed, old = rules.boxes(word), rules.boxes(before)
    target = next(iter(Counter(needed) - Counter(old)), random.choice(needed or [""]))
    alike = {
        each for group in _ALIKE.split(",") if target in group.split() for each in group.split()
    }
    others = [each for each in rules.graphemes if "=" not in each]
    random.shuffle(others)
    others.sort(
        key=lambda each: (
            each not in alike,
            is_vowel(each) != is_vowel(target),
            len(each) > len(target),
        )
    )
    heard = {sound for box in needed for sound in TAUGHT_SOUNDS.get(box, ())}
    spares = [*old, *(each for each in others if heard.isdisjoint(TAUGHT_SOUNDS[each]))]

    chosen = list(needed)
    unavoidable = _blocked_words_from(chosen)
    for spare in spares:
        if len(chosen) > len(needed) + DISTRACTORS:
            break
        if spare not in chosen and _blocked_words_from([*chosen, spare]) == unavoidable:
            chosen.append(spare)
    random.shuffle(chosen)
    return chosen


def _blocked_words_from(tiles: list[str]) -> set[str]:
    """The blocked words that the tiles can spell, each as often as a pupil cares to tap it."""
    letters = set("".join(tiles))
    return {
        word
        for word, its_letters in _blocked_letters()
        if its_letters <= letters and _can_spell(word, set(tiles))
    }


@cache
def _blocked_letters() -> list[tuple[str, frozenset[str]]]:
    return [(word, frozenset(word)) for word in grading("en").blocked_folded]


def _can_spell(letters: str, tiles: set[str]) -> bool:
    return not letters or any(_can_spell(rest, tiles) for rest in _after_a_tile(letters, tiles))


def _after_a_tile(letters: str, tiles: set[str]) -> Iterator[str]:
    for tile in tiles:
        openings = [f"{tile[0]}{middle}e" for middle in tiles] if is_split(tile) else [tile]
        yield from (letters[len(each) :] for each in openings if letters.startswith(each))


def confusions(rules: Rules, expected: str, typed: str) -> list[tuple[str, str]]:
    """(wanted, given) for each grapheme put in another's place. One left out or added is not."""
    wanted, given = rules.boxes(expected), rules.boxes(typed)
    if len(wanted) == len(given):
        pairs = list(zip(wanted, given, strict=True))
    else:
        pairs = [
            pair
            for kind, a, b, c, d in SequenceMatcher(None, wanted, given).get_opcodes()
            if kind == "replace" and b - a == d - c
            for pair in zip(wanted[a:b], given[c:d], strict=True)
        ]
    swaps = [(a, b) for a, b in pairs if a != b and b in GRAPHEMES]
    # A word with most of its boxes wrong is a guess, and says nothing about any one grapheme.
    return swaps if len(swaps) <= (len(wanted) + 1) // 2 else []
