"""Ladders and lists as people paste them, and in every form in which we print them."""

import re
from itertools import accumulate, groupby, takewhile

from ladders.phonics.boxes import spell
from ladders.phonics.registry import ALL_GRAPHEMES
from ladders.words import MAX_LETTERS, normalize

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_SEPARATORS = re.compile(
    r"[\s,;|<>‹›«»·•…=\-\u2010-\u2015\u2212\u2190-\u21ff\u2794-\u27ff\u2b00-\u2b0d]+"
)
_BOXES = re.compile(r"\b[a-z][a-z–]{0,3}(?: · [a-z][a-z–]{0,3})+\b")
_SPACED_LETTERS = re.compile(r"^ *[^\W\d_](?: +[^\W\d_])+ *\r?$", re.MULTILINE)
_SENTENCE = re.compile(r"(?:^| )(?:\d+|[A-ZÀ-Ý][a-zà-ÿ’]*) [^.!?]{0,200}[^\d\s.!?]\s?[.!?]")
# A line of `suggest` or `daily`, and the clues below it.
_PUZZLE = re.compile(r"(?:\d{4}-\d\d-\d\d +)?\b\w+ to \w+, par \d+:(?P<key>.*)(?:\n  \w+: .+)*")
_REMARKS = re.compile(
    r"""
      \(\d+\s[^()]*\)                            # after a key: (4 steps. There is …)
    | (?<=\w)\ {2,}(?:ok|[A-Z“]\S{0,50}\ .{0,300}\.)\r?$     # mark's verdicts
    | \b(?:Not\ right\.\ |Right\.\ )?Steps:\ \d+\.(?:\ \w+:\ [\d,]+(?:\ of\ \d+)?\.)+   # figures
    """,
    re.VERBOSE | re.MULTILINE,
)
_NUMBERING = re.compile(r"^[(#]?\d+(?:[.):]+|$)")
_PUNCTUATION = "\"'.:*“”„‘’()[]\ufe0f"


def split_words(text: str) -> list[str]:
    """The words of a pasted ladder or list, normalised, without what we print around them."""
    text = _BOXES.sub(_join_boxes, _INVISIBLE.sub("", text))
    text = _REMARKS.sub(" ", _without_sentences(_PUZZLE.sub(r" \g<key>", text)))
    text = _SPACED_LETTERS.sub(lambda letters: letters[0].replace(" ", ""), text)
    pieces = (_NUMBERING.sub("", piece) for piece in _SEPARATORS.split(normalize(text)))
    return _without_tiles([word for piece in pieces if (word := piece.strip(_PUNCTUATION))])


def without_captions(text: str) -> str:
    """Without what `suggest`, `daily`, `solve` and `mark` print around a ladder. Lines stay."""
    return _REMARKS.sub(" ", _PUZZLE.sub(r" \g<key>", _INVISIBLE.sub("", text)))


def is_wrapping(line: str) -> bool:
    """Whether a program put the line around the text: a chat's code fence, or Excel's "sep=;"."""
    return bool(re.fullmatch(r"```\w*|sep=.?", line.strip()))


def _join_boxes(found: re.Match[str]) -> str:
    """A dictation script's "c · a–e · k" becomes CAKE, as a key would print it."""
    boxes = found[0].replace("–", "-").split(" · ")
    return spell(boxes).upper() if all(map(is_box, boxes)) else found[0]


def _without_sentences(text: str) -> str:
    """A key prints its words in capitals, with clues and a caption between them."""
    tokens = re.split(r"[ \t\r\n]+", text)
    if sum(map(_in_capitals, tokens)) < 2:
        return text
    runs = (" ".join(run) for _capitals, run in groupby(tokens, _in_capitals))
    return "\n".join(run for run in runs if not _SENTENCE.search(run))


def _in_capitals(token: str) -> bool:
    return len(token) > 1 and token.isalpha() and token.replace("ß", "").isupper()


def _without_tiles(pieces: list[str]) -> list[str]:
    """A browser copies a word in tiles twice: whole, and then box by box."""
    words: list[str] = []
    at = 0
    while at < len(pieces):
        word, tiles = pieces[at], _count_tiles(pieces, at)
        if tiles and len(words) == at > 1 and all(map(is_box, words)):
            words = ["".join(words)]  # a selection that began on a tile, after its whole word
        words.append(word)
        at += 1 + tiles
    return words


def _count_tiles(pieces: list[str], at: int) -> int:
    """How many of the pieces after this word only spell it again."""
    following = takewhile(is_box, pieces[at + 1 : at + 1 + 2 * MAX_LETTERS])
    spelt = list(accumulate(following))
    return spelt.index(pieces[at]) + 1 if pieces[at] in spelt[1:] else 0


def is_box(piece: str) -> bool:
    return (len(piece) == 1 and piece.isalpha()) or piece in ALL_GRAPHEMES
