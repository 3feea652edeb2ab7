"""Dictated words: the grapheme tiles to offer, and the graphemes that a pupil confused."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from itertools import combinations
from random import Random

from ladders.grades import grading
from ladders.moves import keeps_silent_letters, readings_of, silent_boxes, step
from ladders.phonics.boxes import is_split
from ladders.phonics.readings import Sounds
from ladders.pictures import pictures_of
from ladders.rules import Rules
from ladders.words import fold

DISTRACTORS = 3
_LETTERS_DRAWN = 30  # to choose distractors from, since many are in the word or would be rude


def offered_tiles(rules: Rules, before: str, word: str, *, seed: int | None) -> list[str]:
    """Shuffled tiles: all that `word` needs, the one it takes out of `before`, and distractors.

    No spare tile has been taught with a sound of the word, so what the pupil hears has one
    spelling. None lets the tiles spell a blocked word that they could not before.
    """
    random = Random(f"{seed} {before} {word}") if seed is not None else Random()
    needed, old = rules.boxes(word), rules.boxes(before)
    place = step(rules, before, word).place
    target = next(iter(Counter(needed) - Counter(old)), random.choice(needed or [""]))
    target = target if place is None else needed[place]
    phonics = rules.phonics
    alike = phonics.mixed_up_with(target)
    others = [
        box
        for box in phonics.usual_boxes(rules.graphemes)
        if box in alike or box not in phonics.suffixes
    ]
    random.shuffle(others)
    others.sort(
        key=lambda each: (
            each not in alike,
            phonics.is_vowel(each) != phonics.is_vowel(target),
            len(each) > len(target),
        )
    )
    taught = rules.grapheme_index().tiles
    heard = _heard_in(rules, word) or {way for box in needed for way in taught.get(box, ())}
    if not keeps_silent_letters(rules, before, word):
        heard.add(())  # only the tiles can say which silent letter it is
    spares = [box for box in (*old, *others) if heard.isdisjoint(taught.get(box, ()))]

    return _with_spares(rules, needed, spares, random)


def offered_letters(rules: Rules, before: str, word: str, *, seed: int | None) -> list[str]:
    """Shuffled letters: those of `word`, those that it takes out of `before`, and distractors."""
    random = Random(f"{seed} {before} {word}") if seed is not None else Random()
    # As common as they are in pictured words: a q or an x would mislead nobody.
    others = random.choices("".join(pictures_of(rules.lexicon.language)), k=_LETTERS_DRAWN)
    spares = [*filter(str.isalpha, before), *others]
    return _with_spares(rules, list(dict.fromkeys(word)), spares, random)


def _with_spares(rules: Rules, needed: list[str], spares: list[str], random: Random) -> list[str]:
    """The tiles, shuffled with the first few spares that make no new blocked word."""
    chosen = list(needed)
    unavoidable = _blocked_words_from(rules, chosen)
    for spare in spares:
        if len(chosen) > len(needed) + DISTRACTORS:
            break
        if spare not in chosen and _blocked_words_from(rules, [*chosen, spare]) == unavoidable:
            chosen.append(spare)
    random.shuffle(chosen)
    return chosen


def _heard_in(rules: Rules, word: str) -> set[Sounds]:
    """Every run of sounds in the word. One tile may stand for several, as x would in sticks."""
    return {
        way.sounds[at:stop]
        for reading in readings_of(rules, word)
        for way in reading.countings()
        for at, stop in combinations(range(len(way.sounds) + 1), 2)
    }


def _blocked_words_from(rules: Rules, boxes: list[str]) -> set[str]:
    """The blocked words that the tiles can spell, each as often as a pupil cares to tap it."""
    tiles = set(map(fold, boxes))
    letters = set("".join(tiles))
    return {
        word
        for word, its_letters in _blocked_letters(rules.lexicon.language)
        if its_letters <= letters and _can_spell(word, tiles)
    }


@cache
def _blocked_letters(language: str) -> list[tuple[str, frozenset[str]]]:
    return [(word, frozenset(word)) for word in grading(language).blocked_folded]


def _can_spell(letters: str, tiles: set[str]) -> bool:
    return not letters or any(_can_spell(rest, tiles) for rest in _after_a_tile(letters, tiles))


def _after_a_tile(letters: str, tiles: set[str]) -> Iterator[str]:
    for tile in tiles:
        openings = [f"{tile[0]}{middle}e" for middle in tiles] if is_split(tile) else [tile]
        yield from (letters[len(each) :] for each in openings if letters.startswith(each))


def confusions(rules: Rules, expected: str, typed: str) -> list[tuple[str, str]]:
    """(wanted, given) for each grapheme put in another's place. One left out or added is not."""
    wanted, given = rules.boxes(expected), rules.boxes(typed)
    for at in silent_boxes(rules, expected):
        wanted[at] = ""  # chas for chat is no mishearing of t
    if len(wanted) == len(given):
        pairs = list(zip(wanted, given, strict=True))
    elif (made := step(rules, typed, expected)).move == "change":  # sunk for sulk
        pairs = [(wanted[made.place or 0], given[step(rules, expected, typed).place or 0])]
    else:
        pairs = [
            pair
            for kind, a, b, c, d in SequenceMatcher(None, wanted, given).get_opcodes()
            if kind == "replace" and b - a == d - c
            for pair in zip(wanted[a:b], given[c:d], strict=True)
        ]
    swaps = [(a, b) for a, b in pairs if a and a != b and b in rules.phonics.all_boxes]
    # A word with most of its boxes wrong is a guess, and says nothing about any one grapheme.
    return swaps if len(swaps) <= (len(wanted) + 1) // 2 else []
