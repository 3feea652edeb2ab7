"""A teacher's own phonics sequence, as she types or pastes it: a lesson to a line."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from ladders.errors import BadInput, Message, gettext_noop
from ladders.imports.pasted_text import is_wrapping
from ladders.phonics.boxes import letters_of
from ladders.phonics.english import ENGLISH_PHONICS
from ladders.phonics.schemes import LessonPlan, scheme_data

MAX_LESSONS = 200
MAX_CHARACTERS = 20_000
_LONGEST_SLIP = 3  # letters; a short unknown word is likelier a mistyped grapheme than a heading

# "12.", "Week 3:", "Set 2 -", "Unit 1, lesson 4a)". The last number is the lesson's.
_NUMBERING = re.compile(
    r"(?:[\s,#(]*(?:[^\W\d_]{4,12}|set|day|wk|l)?\.? ?([0-9]{1,4}(?:\.[0-9]{1,2})?[a-z]?)\b"
    r"(?:[.:)]|\s+-(?=\s))*)+"
)
_PIECE = re.compile(
    r"(?P<sound>/[^/,;]{1,12}/(?![^\W\d_]))"
    r"|\((?:as in )?(?P<bracket>[^()]*)\)"
    r"|(?:as in|like) (?P<example>[^\W\d_]+)"
    r"|(?P<letters>[^\W\d_]-e\b|[^\W\d_]+(?:=[a-z]+)?)"
)


def read_sequence(text: str, language: str) -> list[LessonPlan]:
    """The lessons, under her own numbers if each line has a different one."""
    if len(text) > MAX_CHARACTERS:
        template = gettext_noop("A sequence holds at most %(limit)s characters.")
        raise BadInput(Message(template, {"limit": MAX_CHARACTERS}), "too_long")
    notation = scheme_data(language)["notation"]
    numbers, lessons = [], []
    for position, number, rest in _lesson_lines(text, notation):
        numbers.append(number)
        lessons.append(_Line(position, notation).read(rest))
    if not any(pairs for pairs, _ in lessons):
        template = gettext_noop("Give the graphemes of each lesson on a line of their own.")
        raise BadInput(Message(template), "no_graphemes")
    if len(lessons) > MAX_LESSONS:
        template = gettext_noop("A sequence holds at most %(limit)s lessons.")
        raise BadInput(Message(template, {"limit": MAX_LESSONS}), "too_long")
    if "" in numbers or len(set(numbers)) < len(numbers):
        numbers = [str(number) for number in range(1, len(lessons) + 1)]
    return [
        LessonPlan(number, " ".join(dict.fromkeys(pairs)), blends=blends)
        for number, (pairs, blends) in zip(numbers, lessons, strict=True)
    ]


def _lesson_lines(text: str, notation: dict[str, Any]) -> list[tuple[int, str, str]]:
    """Each lesson's line: its position, her number for it if it has one, and the rest of it.

    Among numbered lessons, a line of plain words with no number is a title or a table's header.
    """
    lines = []
    for position, line in enumerate(map(_tidied, text.splitlines()), 1):
        numbering = _NUMBERING.match(line)
        rest = line[numbering.end() :] if numbering else line
        if _PIECE.search(rest) and not is_wrapping(line):  # else "Phase 2", or an empty line
            lines.append((position, numbering[1] if numbering else "", rest))
    lessons = [line for line in lines if line[1] or not _is_heading(line[2], notation)]
    return lessons if lessons and all(number for _, number, _ in lessons) else lines


def _is_heading(text: str, notation: dict[str, Any]) -> bool:
    """Whether most of its words, examples aside, are plain ones that no lesson would hold."""
    known = {
        *ENGLISH_PHONICS.taught_sounds,
        *notation["review"],
        *notation["blends"],
        *notation["fillers"].split(),
    }
    words = [piece["letters"] for piece in _PIECE.finditer(text) if piece["letters"]]
    return 2 * sum(len(word) > _LONGEST_SLIP and word not in known for word in words) > len(words)


def _tidied(line: str) -> str:
    line = unicodedata.normalize("NFKC", line)
    line = re.sub(r"\b([A-Z])([a-z])\b", _one_letter_if_same, line)
    line = re.sub("[_‐‑–—]", "-", line.lower())
    return " ".join(line.replace("\ufeff", "").split()).lstrip("•*· ")


def _one_letter_if_same(match: re.Match[str]) -> str:
    """Alphabet cards show a letter in both cases: Ss."""
    return match[2] if match[1].lower() == match[2] else match[0]


class _Line:
    def __init__(self, position: int, notation: dict[str, Any]) -> None:
        self._position, self._notation = position, notation
        self._blends = False

    def read(self, text: str) -> tuple[list[str], bool]:
        """The pairs that the line teaches, and whether it teaches blends."""
        for phrase, pairs in self._notation["spellings"].items():
            if " " in phrase:
                text = re.sub(rf"(?<![/\w]){phrase}\b(?!:)", pairs, text)
                text = text.replace(f"{phrase}:", "")  # a heading: "long a: ai, ay"
        taught = [
            pair
            for letters, sound, example in _graphemes_in(text)
            for pair in self._pairs(letters, sound, example)
        ]
        return taught, self._blends

    def _pairs(self, letters: str, sound: str, example: str) -> list[str]:
        notation = self._notation
        known = [name for name in ENGLISH_PHONICS.taught_sounds if letters_of(name) == letters]
        if letters in notation["review"] or letters in notation["fillers"].split():
            return []
        if known and example and (pair := self._by_example(letters, example)):
            return [pair]
        if known and sound and (pair := self._by_sound(letters, sound)):
            return [pair]
        if letters in notation["blends"] or letters in notation["clusters"].split():
            self._blends = True
            return []
        if known and (example or sound):
            template = gettext_noop(
                "Line %(line)s: Laddergram does not know “%(word)s” with the sound of “%(sound)s”. "
                "Try another example word."
            )
            raise self._refusal(template, letters, sound=(example or sound)[:40])
        if letters in notation["spellings"]:
            return str(notation["spellings"][letters]).split()
        if letters in ENGLISH_PHONICS.taught_sounds:
            return [letters]
        box, _, its_sound = letters.partition("=")
        if its_sound and (pair := self._by_sound(box, its_sound)):
            return [pair]
        template = gettext_noop(
            "Line %(line)s: “%(word)s” is not a grapheme that Laddergram knows. "
            "Put an example word in brackets, and leave out other words."
        )
        raise self._refusal(template, letters)

    def _by_example(self, letters: str, example: str) -> str | None:
        words = re.findall(r"[^\W\d_]+", example)
        for reading in (each for word in words for each in ENGLISH_PHONICS.readings(word)):
            for box, sound in zip(reading.boxes, reading.sounds, strict=True):
                if box == letters:
                    return self._named(letters, sound)
        # The example may be a name, or be cut otherwise: the c of rice, the n of ink.
        has_letters = any(re.search(letters.replace("-", ".+"), word) for word in words)
        if has_letters and letters in ENGLISH_PHONICS.taught_sounds:
            return self._within_longer_box(letters, words) or letters
        return self._by_sound(letters, example)

    def _within_longer_box(self, letters: str, words: list[str]) -> str | None:
        for reading in (each for word in words for each in ENGLISH_PHONICS.readings(word)):
            for box, sound in zip(reading.boxes, reading.sounds, strict=True):
                if letters in box and (letters, sound) in ENGLISH_PHONICS.taught_as:
                    return self._named(letters, sound)
        return None

    def _by_sound(self, letters: str, written: str) -> str | None:
        written = written.strip("/ ")
        meant = self._notation["sounds"].get(written, written).split()
        for sound in (*meant, *ENGLISH_PHONICS.taught_sounds.get(written, ())):
            if (letters, sound) in ENGLISH_PHONICS.taught_as:
                return self._named(letters, sound)
        return None

    def _named(self, letters: str, sound: str) -> str:
        is_apart = (
            letters in self._notation["taught_apart"]
            and sound in ENGLISH_PHONICS.taught_sounds[letters]
        )
        return f"{letters}={sound}" if is_apart else ENGLISH_PHONICS.taught_as[letters, sound]

    def _refusal(self, template: str, word: str, **values: str) -> BadInput:
        message = Message(template, {"line": self._position, "word": word[:40], **values})
        return BadInput(message, "unknown_grapheme", word[:40])


def _graphemes_in(text: str) -> Iterator[tuple[str, str, str]]:
    """Each grapheme with its sound and its example, if it has them.

    A line that begins with a sound puts sounds before their graphemes; any other, after.
    """
    pieces = [(str(m.lastgroup), m[str(m.lastgroup)]) for m in _PIECE.finditer(text)]
    sound_leads, sound = pieces[0][0] == "sound", ""
    for at, (kind, written) in enumerate(pieces):
        after = dict(_until_next_grapheme(pieces[at + 1 :]))
        example = after.get("bracket") or after.get("example", "")
        if kind == "letters":
            yield written, sound if sound_leads else after.get("sound", ""), example
        elif kind == "sound" and sound_leads:
            sound = written
            if at + 1 == len(pieces) or pieces[at + 1][0] != "letters":
                yield written.strip("/ "), "", example  # a sound that stands for its grapheme


def _until_next_grapheme(pieces: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for kind, written in pieces[:2]:
        if kind == "letters":
            return
        yield kind, written
