"""The spelling patterns that a few words practise, found from their sounds and their parts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ladders.generate.spelling_steps import word_parts
from ladders.grades import grading
from ladders.phonics.registry import phonics_of

DOUBLE, SILENT, BLEND = "double", "silent", "blend"  # any other pattern is named by its letters
LEAST_WORDS = 2  # one word makes no pattern


def patterns_in(words: Iterable[str], language: str) -> dict[str, list[str]]:
    """Each pattern with its words, the most frequent first: "sh", "a-e", "-er" or `DOUBLE`."""
    found = defaultdict(list)
    for word in words:
        for pattern in dict.fromkeys([*_of_sounds(word, language), *_of_parts(word, language)]):
            found[pattern].append(word)
    ranked = sorted(found.items(), key=lambda each: -len(each[1]))
    return {pattern: its_words for pattern, its_words in ranked if len(its_words) >= LEAST_WORDS}


def _of_sounds(word: str, language: str) -> Iterator[str]:
    phonics = phonics_of(language)
    for reading in phonics.readings(word)[:1]:
        for box, name in zip(reading.boxes, reading.names, strict=True):
            if phonics.is_silent(name):
                if box != "e":  # which ends every other French word
                    yield SILENT
            elif box == box[0] * 2 and not phonics.is_vowel(box):
                yield DOUBLE
            elif len(box) > 1 or not box.isascii():
                yield box
        if phonics.holds_blend(reading.names[:2]):
            yield BLEND


def _of_parts(word: str, language: str) -> Iterator[str]:
    """An ending counts where a familiar word is left without it."""
    parts, familiar = word_parts(language), grading(language).levels
    for at in range(3, len(word) - 1):
        if word[at:] in parts.suffixes | parts.inflections and word[:at] in familiar:
            yield f"-{word[at:]}"
