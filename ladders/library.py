"""The library of themed clue ladders, read from plain text. docs/library.md has the format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

from ladders.languages import language_of
from ladders.lexicon import load_lexicon
from ladders.moves import step
from ladders.rules import MOVES, Rules
from ladders.words import fold, normalize

AGE_BANDS = ("6-8", "9-11", "12-14")
SEASONS = ("spring", "summer", "autumn", "winter")
TOPICS = (
    *("animals", "nature", "weather", "food", "home", "school", "body", "sport", "travel"),
    *("science", "history", "stories", "arts", "celebrations", "wordplay"),
)


@dataclass(frozen=True)
class LibraryLadder:
    title: str
    topic: str
    season: str  # "" if it suits any
    ages: str
    written: tuple[str, ...]  # the key as its clues mean it: Essen or essen
    clues: tuple[str, ...]  # one for each word after the start

    @property
    def key(self) -> list[str]:
        return list(self._words)

    @cached_property
    def _words(self) -> tuple[str, ...]:
        return tuple(map(normalize, self.written))

    @property
    def start(self) -> str:
        return self.key[0]

    @property
    def end(self) -> str:
        return self.key[-1]

    @property
    def par(self) -> int:
        return len(self.clues)

    @property
    def names(self) -> list[str]:
        """The words that are written with a capital."""
        return [normalize(word) for word in self.written if not word.islower()]

    @property
    def slug(self) -> str:
        """Its name in addresses. It is made from the title, which holds no answer."""
        return "-".join(re.findall("[a-z0-9]+", fold(normalize(self.title))))

    def moves(self, rules: Rules) -> list[str | None]:
        return [step(rules, before, after).move for before, after in pairwise(self.key)]


def library_rules(lexicon: str) -> Rules:
    """The rules under which every step of the library is one move."""
    return Rules(load_lexicon(lexicon), fold_diacritics=False, moves=MOVES)


def library_ladders(lexicon: str = "en") -> list[LibraryLadder]:
    """The ladders of the lexicon's language, from the youngest band to the oldest."""
    return [ladder for ages in AGE_BANDS for ladder in _band(language_of(lexicon).code, ages)]


def ladder_between(start: str, end: str, lexicon: str) -> LibraryLadder | None:
    return _by_ends(language_of(lexicon).code).get((start, end))


def is_library_key(key: Sequence[str], lexicon: str) -> bool:
    ladder = ladder_between(key[0], key[-1], lexicon) if key else None
    return ladder is not None and ladder.key == list(key)


def ladder_named(slug: str, lexicon: str) -> LibraryLadder | None:
    return next((ladder for ladder in library_ladders(lexicon) if ladder.slug == slug), None)


def is_library_clue(word: str, clue: str, lexicon: str) -> bool:
    return (word, clue) in _clued_words(language_of(lexicon).code)


@cache
def _by_ends(language: str) -> dict[tuple[str, str], LibraryLadder]:
    return {(ladder.start, ladder.end): ladder for ladder in library_ladders(language)}


@cache
def _clued_words(language: str) -> set[tuple[str, str]]:
    ladders = library_ladders(language)
    return {pair for each in ladders for pair in zip(each.key[1:], each.clues, strict=True)}


@cache
def _band(language: str, ages: str) -> tuple[LibraryLadder, ...]:
    path = language_of(language).folder / "library" / f"{ages}.txt"
    if not path.exists():
        return ()
    return tuple(read_ladders(path.read_text(encoding="utf-8-sig"), ages))


def read_ladders(text: str, ages: str) -> Iterator[LibraryLadder]:
    """Each ladder is a line `= title | topic | season`, its start, and a `word: clue` a line."""
    for block in re.split(r"^=", text, flags=re.MULTILINE)[1:]:
        lines = (line.strip() for line in block.splitlines())
        head, *rungs = (line for line in lines if line and not line.startswith("#"))
        title, topic, season, *_ = (*map(str.strip, head.split("|")), "", "")
        rows = [rung.partition(":") for rung in rungs]
        words = tuple(word.strip() for word, _, _ in rows)
        clues = tuple(clue.strip() for _, _, clue in rows[1:])
        yield LibraryLadder(title, topic, season, ages, words, clues)
