"""Measures the reader on unseen writers: python -m tools.handwriting.measure FOLDER"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from string import ascii_lowercase

import cv2

from classroom.scans.handwriting.model import Chances, read_boxes
from classroom.scans.handwriting.words import CLEAR_LEAD, reading_of
from ladders.grades import listed_words
from ladders.languages import ALL_LANGUAGES, Language
from ladders.words import fold
from tools.handwriting.boxes import BoxMaker
from tools.handwriting.examples import GRAPHEMES
from tools.handwriting.glyphs import can_write, font_hands
from tools.handwriting.letters import Split, hands, pooled

WORDS = 1000
_MIRRORED = {"b": "d", "d": "b", "p": "q", "q": "p"}


class Pile:
    """Boxes by unseen writers, each scanned and read once, from which words are put together."""

    def __init__(self, folder: Path, split: Split) -> None:
        maker = BoxMaker(seed=7, distortion=0)
        self.random = Random(7)
        real = pooled(hands(folder, split))
        fonts = pooled(font_hands(folder / "fonts", split))
        boxes = [
            (letter, maker.written({letter: [image]}, letter))
            for letter, images in real.items()
            for image in images * 3
        ]
        accented = {letter for language in ALL_LANGUAGES for letter in language.accented_letters}
        for text in sorted(accented) * 4 + GRAPHEMES:
            for cased in (text, text if text == "ß" else text.upper()) * 5:
                hand = real if all(can_write(real, letter) for letter in cased) else fonts
                boxes.append((cased, maker.written(hand, cased)))
        self.crossed: dict[str, list[Chances]] = defaultdict(list)
        for letter in sorted(real) * 20:
            self.crossed[letter.lower()] += read_boxes([maker.crossed_out(real, letter)])
            boxes.append(("", maker.written(real, "")))
        started = time.process_time()
        self.read: dict[str, list[Chances]] = defaultdict(list)
        for text, box in boxes:
            self.read[text] += read_boxes([box])
        self.seconds_a_box = (time.process_time() - started) / len(boxes)

    def write(self, word: str) -> list[Chances]:
        capitals = self.random.random() < 0.5
        letters = [letter.upper() if capitals and letter != "ß" else letter for letter in word]
        return [self.random.choice(self.read[letter]) for letter in letters]


def slips(word: str, random: Random) -> Iterator[tuple[str, str]]:
    """Misspellings of a word, one letter off, each with its kind."""
    at = random.randrange(len(word))
    letter = word[at]
    others = {"any letter": ascii_lowercase}
    if letter in "aeiou":
        others["vowel"] = "aeiou"
    if letter in _MIRRORED:
        others["b/d, p/q"] = _MIRRORED[letter]
    if letter != fold(letter) and len(fold(letter)) == 1:
        others["accent missing"] = fold(letter)
    if letter in "éèê":
        others["other accent"] = "éèê"
    yield "letter added", word + random.choice(ascii_lowercase)
    for kind, letters in others.items():
        yield kind, word[:at] + random.choice(letters.replace(letter, "")) + word[at + 1 :]


def trials(pile: Pile, language: Language, lead: float) -> Iterator[tuple[str, bool]]:
    def is_ticked(boxes: list[Chances], word: str) -> bool:
        return reading_of(boxes, language.code, lead).clearly(word)

    for word in pile.random.choices(_words(language), k=WORDS):
        boxes = pile.write(word)
        reading = reading_of(boxes, language.code, lead)
        yield "right words ticked", reading.clearly(word)
        yield "right words offered", word in reading.readings
        best = "".join(reading.readings[:1])
        for at, letter in enumerate(word):
            if len(best) == len(word):
                yield "letters read rightly", best[at] == letter
            else:
                yield "letters read rightly", _alone(boxes[at], language.code) == letter
        for kind, wrong in slips(word, pile.random):
            yield f"wrong words ticked: {kind}", is_ticked(pile.write(wrong), word)
        at = pile.random.randrange(len(word))
        if word[at].isascii():
            boxes[at] = pile.random.choice(pile.crossed[word[at]])
            reading = reading_of(boxes, language.code, lead)
            yield "a letter crossed out: ticked", reading.clearly(word)
            yield "a letter crossed out: clear as anything", reading.clear is not None


def box_trials(pile: Pile) -> Iterator[tuple[str, bool]]:
    for text, boxes in pile.read.items():
        for box in boxes:
            is_blank = reading_of([box], "en").is_blank
            yield "empty boxes blank" if not text else "written boxes blank", is_blank
            if text:
                kind = "graphemes" if len(text) > 1 else "a to z" if text.isascii() else "accented"
                code = "de" if set(text.lower()) & set("äöß") else "en" if text.isascii() else "fr"
                yield f"{kind} read rightly", _alone(box, code) == text.lower()


def _alone(box: Chances, language: str) -> str:
    return "".join(reading_of([box], language).readings[:1])


def _words(language: Language) -> list[str]:
    listed = listed_words(language.code, "early") | listed_words(language.code, "everyday")
    return sorted(
        word for word in listed if 3 <= len(word) <= 5 and set(word) <= set(language.alphabet)
    )


def _report(title: str, results: Iterator[tuple[str, bool]]) -> None:
    counts = Counter(results)
    print(title)
    for name in sorted({name for name, _ in counts}):
        hits, total = counts[name, True], counts[name, True] + counts[name, False]
        print(f"  {name:40}{hits / total:8.2%}  {hits} of {total}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the .npz files, and fonts/")
    parser.add_argument("--split", choices=("validation", "test"), default="validation")
    parser.add_argument("--lead", type=float, default=CLEAR_LEAD, help="to try another threshold")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    pile = Pile(arguments.folder, arguments.split)
    _report(f"Boxes alone ({pile.seconds_a_box * 1000:.2f} ms each)", box_trials(pile))
    for language in ALL_LANGUAGES:
        _report(f"Words in {language.code}", trials(pile, language, arguments.lead))


if __name__ == "__main__":
    main()
