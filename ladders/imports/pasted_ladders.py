"""Whole ladders as a teacher pastes them from a book, with their capitals and sound boxes.

A word comes out as it was written: "cat", "Sam" or "sh-i-p". `box_readings` reads the last kind.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import filterfalse, pairwise, takewhile, zip_longest

from ladders.imports.pasted_text import is_box, is_wrapping, split_words, without_captions
from ladders.phonics.boxes import is_split, spell
from ladders.words import fold, normalize

_ARROWS = r">›»\u2190-\u21ff\u2794-\u27ff\u2b00-\u2b0d"
_BETWEEN_WORDS = re.compile(rf"([-=–—]*[{_ARROWS},;\t]| [-–—] )")
_BETWEEN_BOXES = re.compile(r"[\s·•|/.]+")
_DASHES = re.compile(r"[\u2010-\u2015\u2212]")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_LABEL = re.compile(
    rf"""^\s*(?:
        [^:,;{_ARROWS}]{{1,60}}:(?=[^:]*$)                              # Short a:
      | [A-ZÀ-Ý][^\W\d_]+(?:\ [^\W\d_]+){{0,2}}\ \#?\d+[a-z]?\b[.)]?    # Lesson 12
      | \(?(?:\d+[a-z]?|[a-zA-Z]|[ivx]+)[.)]+(?=\s)                     # 1.  b)  (iv)
    )""",
    re.VERBOSE,
)
_WRAPPED = re.compile(rf"(?:[{_ARROWS}]|, \w+,) *\n(?! *\(?\d)|\n *-*[{_ARROWS}]")


def split_ladders(text: str) -> list[list[str]]:
    """The ladders of a pasted text: one to a line, or just one if it has a word to a line."""
    lines = unicodedata.normalize("NFC", text).splitlines()
    text = without_captions("\n".join(_columns_as_lines(list(filterfalse(is_wrapping, lines)))))
    text = _WRAPPED.sub(lambda found: found[0].replace("\n", " "), text)
    lines = _without_headings([_LABEL.sub("", line) for line in text.split("\n")])
    with_boxes: dict[str, str] = {}
    lines = [_join_boxes(line, with_boxes) for line in lines]
    ladders = [_as_written(line, with_boxes) for line in lines if split_words(line)]
    whole = _as_written("\n".join(lines), with_boxes)
    # What we print ourselves, tiles and clues, can only be told from words as a whole.
    is_printed = sum(map(len, ladders)) > len(whole)
    if is_printed or sum(len(ladder) > 1 for ladder in ladders) < 2:
        return [whole] if whole else []
    # Between ladders, a word that stands alone with a capital is a heading: Tuesday.
    return [ladder for ladder in ladders if len(ladder) > 1 or not has_capital(ladder[0])]


def _columns_as_lines(lines: list[str]) -> list[str]:
    """Turn a table whose ladders run downwards, as its words show by being alike that way."""
    rows = [[cell.strip() for cell in line.split("\t")] for line in lines if "\t" in line]
    if len(rows) < 2:
        return lines
    columns = list(zip_longest(*rows, fillvalue=""))
    if _share_of_steps(columns) <= _share_of_steps(rows):
        return lines
    has_headings = not any(_is_like(*column[:2]) for column in columns) and all(
        cell[:1].isupper() or cell[:1].isdigit() for cell in rows[0] if cell
    )
    return ["\t".join(column[has_headings:]) for column in columns]


def _share_of_steps(ladders: Sequence[Sequence[str]]) -> float:
    pairs = [pair for ladder in ladders for pair in pairwise(filter(_WORD.fullmatch, ladder))]
    return sum(_is_like(*pair) for pair in pairs) / max(len(pairs), 1)


def _is_like(before: str, word: str) -> bool:
    """Whether two words share a start and an end that make up at least half of the longer."""
    old, new = before.lower(), word.lower()
    shared = sum(sum(takewhile(bool, map(str.__eq__, old[::way], new[::way]))) for way in (1, -1))
    return shared > 0 and 2 * shared >= max(len(old), len(new))


def _without_headings(lines: list[str]) -> list[str]:
    """A heading begins with a capital, and is not set out like any of the lines below it."""

    def layout(line: str) -> str:
        if len(split_words(line)) == 1:
            return "one word"
        return "marks" if _BETWEEN_WORDS.search(line.strip(" \t,;")) else "spaces"

    lines = [line for line in lines if split_words(line)]
    if len(lines) < 2 or not lines[0].strip(' "')[:2].istitle():
        return lines
    first, below = layout(lines[0]), set(map(layout, lines[1:]))
    return lines[1:] if first != "marks" and first not in below else lines


def _join_boxes(line: str, with_boxes: dict[str, str]) -> str:
    """The line with each word that shows its boxes written whole, and noted in `with_boxes`."""

    def joined(written: str) -> str:
        word = spell(box_readings(written)[0])
        with_boxes[word] = written.strip(' ."')
        return f" {word} "

    def join_cell(cell: str) -> str:
        tokens = cell.split(" ")
        if _shows_boxes(cell) and all(len(box_readings(token)[1]) < 2 for token in tokens):
            return joined(cell)
        return " ".join(
            joined(token) if _shows_boxes(token, among_words=has_several) else token
            for token in tokens
        )

    has_several = len(line.split()) > 1 or bool(_BETWEEN_WORDS.search(line))
    return "".join(map(join_cell, _BETWEEN_WORDS.split(line)))


def _shows_boxes(text: str, *, among_words: bool = False) -> bool:
    """Whether it is one word in boxes (sh-i-p, st-o-p), and not several words (at-it-in)."""
    boxes = box_readings(text)[0]
    if len(boxes) < 2 or not all(box.isalpha() or is_split(box) for box in boxes):
        return False
    has_no_word = any(set(fold(box)).isdisjoint("aeiouy") for box in boxes)
    return all(map(is_box, boxes)) or (among_words and has_no_word)


def box_readings(written: str) -> list[list[str]]:
    """The boxes that a word is written in, the likeliest first: sh-i-p, c a-e k, c-a_e-k.

    Between hyphens, "a-e" may be one box (c-a-e-k) or two (p-o-e-m), so there are two readings.
    """
    text = _DASHES.sub("-", normalize(written)).replace("’", "'").strip('"')
    pieces = [piece for piece in _BETWEEN_BOXES.split(text) if piece]
    tied = [re.sub(r"(?<![^-])([aeiouy])-e(?=-|$)", r"\1_e", piece) for piece in pieces]
    readings = [tied, pieces] if len(pieces) > 1 else [pieces, tied]
    return [
        [box.replace("_", "-") for piece in reading for box in piece.split("-") if box]
        for reading in readings
    ]


def _as_written(text: str, with_boxes: dict[str, str]) -> list[str]:
    capitals = {normalize(word): word for word in _WORD.findall(text) if has_capital(word)}
    return [with_boxes.get(word) or capitals.get(word, word) for word in split_words(text)]


def has_capital(written: str) -> bool:
    """Whether it is written like a name: Sam or I, but not SAM."""
    return written[:1].isupper() and (written == "I" or not written.isupper())
