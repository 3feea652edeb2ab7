"""Lexicons: graded words, kept by length and read only when a length is asked for."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from collections.abc import Set as AbstractSet
from functools import cache, lru_cache, partial
from pathlib import Path

from ladders.caches import Memo
from ladders.errors import BadInput, Message, gettext_noop, require_one_of
from ladders.grades import (
    ALL,
    BLOCKED,
    COMMON,
    EMPTY_TABLE,
    SENSITIVE,
    WordTable,
    grading,
    listed_words,
)
from ladders.imports.word_lists import MAX_BYTES, read_word_list
from ladders.languages import DATA, LANGUAGES, LEXICONS, language_of
from ladders.words import MAX_LETTERS, MIN_LETTERS, fold, normalize, untie

_LIGATURE = re.compile("[oa]e|[œæ]")
MOST_LIGATURES = 2  # of ß, œ and æ in a built-in word; each folds to two letters

Source = Callable[[int], tuple[list[str], list[str]]]
"""The common and the rarer words that have a given folded length."""


class Lexicon:
    """A word list, made by `load_lexicon` or `lexicon_from_words`. Threads may share it."""

    def __init__(self, name: str, language: str, source: Source, *, built_in: bool) -> None:
        self.name = name
        self.language = language
        self.built_in = built_in
        self._source = source
        self._tables = Memo(4 * MAX_LETTERS)
        self._ligatures = Memo(2 * MAX_LETTERS)
        # What other modules work out from these words lives, and goes, with them.
        self.graphs = Memo(24)
        self.indexes = Memo(24)
        self.grapheme_indexes = Memo(32)
        self.run_indexes = Memo(24)
        self.safe_steps = Memo(12)
        self.catalogues = Memo(32)
        self.daily_rounds = Memo(20)

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}>"

    def word_table(self, length: int, folded: bool) -> WordTable:
        table: WordTable | None = self._tables.peek((length, folded))
        return table or self._load_table(length, folded)

    def word_table_with(self, identity: str, folded: bool) -> WordTable:
        """A table that is sure to hold this word if the lexicon does, but may lack all others."""
        return self.word_table(len(identity), folded)

    def with_ligatures(self, word: str) -> str:
        """The word with œ or oe, and æ or ae, as this lexicon has it: cœur, but moelle."""
        length = len(word if word.isascii() else fold(word))
        if length > 2 * MAX_LETTERS:
            return word
        return self._respellings(length).get(word, word)

    def _respellings(self, length: int) -> dict[str, str]:
        return self._ligatures.get(length, lambda: self._find_respellings(length))

    def _find_respellings(self, length: int) -> dict[str, str]:
        common, rarer = self._source(length)
        words = {word for word in common + rarer if _LIGATURE.search(word)}
        tied = {untie(word): word for word in words if untie(word) != word}
        if not self.built_in:  # whose author may have had no œ to type
            tied = _built_in(self.language)._respellings(length) | tied
        pairs = (pair[::-1] if pair[0] in words else pair for pair in tied.items())
        return {typed: listed for typed, listed in pairs if typed not in words}

    def _load_table(self, length: int, folded: bool) -> WordTable:
        if length < MIN_LETTERS or length > (2 * MAX_LETTERS if folded else MAX_LETTERS):
            return EMPTY_TABLE
        make = self._folded_table if folded else self._unfolded_table
        return self._tables.get((length, folded), lambda: make(length))

    def _unfolded_table(self, length: int) -> WordTable:
        common: list[str] = []
        rarer: list[str] = []
        most_ligatures = MOST_LIGATURES if self.built_in else length
        for folded_length in range(length, length + most_ligatures + 1):
            for kept, words in zip((common, rarer), self._source(folded_length), strict=True):
                kept += [word for word in words if len(word) == length]
        return WordTable(self._grade(common, rarer))

    def _folded_table(self, length: int) -> WordTable:
        table = WordTable(self._grade(*self._source(length)))
        grades, spellings = table.grades, table.spellings
        accented = [word for word in grades if not word.isascii()]
        for word, identity in zip(accented, _fold_all(accented), strict=True):
            if identity == word:
                continue
            grade = grades.pop(word)
            rival = grades.get(identity)
            if rival is None or (grade, word) < (rival, spellings.get(identity, identity)):
                # Whoever types "surs" means the familiar sûrs, not the rare word without an accent.
                outshone = identity not in spellings and grade < ALL <= (rival or 0)
                if rival is not None and not rival & BLOCKED and not outshone:
                    table.variants.add(spellings.get(identity, identity))
                grades[identity], spellings[identity] = grade, word
            elif not grade & BLOCKED:
                table.variants.add(word)
        return table

    def _grade(self, common: list[str], rarer: list[str]) -> dict[str, int]:
        language = grading(self.language)
        grades = dict.fromkeys(common, COMMON)
        for word in grades.keys() & language.levels.keys():
            grades[word] = language.levels[word]
        grades = dict.fromkeys(rarer, ALL) | grades if rarer else grades
        for word in _among(grades, language.sensitive):
            grades[word] = SENSITIVE | (ALL if self.built_in else COMMON)
        for word in _among(grades, language.blocked):
            grades[word] |= BLOCKED
        if not self.built_in:
            # Lists for word games drop their accents, which makes no word polite.
            for word in _among(grades, language.blocked_folded) - language.blocked:
                known = _built_in(self.language).word_table(len(word), True)
                if known.grades.get(word, BLOCKED) & BLOCKED:
                    grades[word] |= BLOCKED
            for word in grades:
                if ("œ" in word or "æ" in word) and untie(word) in language.blocked:
                    grades[word] |= BLOCKED
        return grades


def _among(grades: dict[str, int], listed: frozenset[str]) -> AbstractSet[str]:
    """The words that are in both, found by going through the fewer."""
    return listed.intersection(grades) if len(grades) < len(listed) else grades.keys() & listed


def _fold_all(words: list[str]) -> list[str]:
    """The words folded, several times as fast as one by one."""
    text = "\n".join(words)
    if text.isascii():
        return words
    return text.translate({ord(letter): fold(letter) for letter in set(text)}).split("\n")


def _built_in_text(name: str, length: int) -> str:
    if not MIN_LETTERS <= length <= MAX_LETTERS:
        return ""
    return (DATA / "lexicons" / name / f"{length:02}.txt").read_text(encoding="utf-8")


def _read_built_in(name: str, length: int) -> tuple[list[str], list[str]]:
    text = _built_in_text(name, length).lower()
    common, _, rarer = text.partition("[common]")[2].partition("[all]")
    return common.split(), rarer.split()


def takes_capital(word: str, language: str) -> bool:
    """Whether the language writes this word, given in lower case, with a capital: Hund."""
    if not language_of(language).capitalises_nouns:
        return False
    return word in _capitalised(language, min(len(fold(word)), MAX_LETTERS + 1))


@cache
def either_case(language: str) -> frozenset[str]:
    """The words that are right with a capital and without: Essen, essen."""
    has_any = language_of(language).capitalises_nouns
    return listed_words(language, "either_case") if has_any else frozenset()


@cache
def _capitalised(name: str, length: int) -> frozenset[str]:
    return frozenset(map(str.lower, filter(str.istitle, _built_in_text(name, length).split())))


@cache
def _built_in(name: str) -> Lexicon:
    return Lexicon(name, language_of(name).code, partial(_read_built_in, name), built_in=True)


def lexicon_from_words(words: Iterable[str], language: str = "en", name: str = "own") -> Lexicon:
    """A teacher's own list. Entries that are not words of 2 to 15 letters are passed over."""
    require_one_of(language, LANGUAGES, "unknown_language")
    usable = [
        word
        for word in map(normalize, words)
        if MIN_LETTERS <= len(word) <= MAX_LETTERS and word.isalpha()
    ]
    by_length: dict[int, list[str]] = defaultdict(list)
    for word, length in zip(usable, map(len, _fold_all(usable)), strict=True):
        by_length[length].append(word)
    return Lexicon(name, language, lambda length: (by_length.get(length, []), []), built_in=False)


@lru_cache(maxsize=2)
def _from_file(path: Path, language: str, _version: tuple[int, int]) -> Lexicon:
    with path.open("rb") as file:
        words = read_word_list(file.read(MAX_BYTES + 1), language).words
    if not words:
        template = gettext_noop("“%(name)s” holds no words of 2 to 15 letters.")
        raise BadInput(Message(template, {"name": path.name}), "no_words")
    return lexicon_from_words(words, language, path.stem)


def load_lexicon(name_or_path: str | Path, language: str = "en") -> Lexicon:
    """A built-in lexicon by its name, or the word list at a `Path`, which is in `language`.

    A string is never taken for a path, so a name that came from a browser opens no file.
    """
    if isinstance(name_or_path, str):
        require_one_of(name_or_path, LEXICONS, "unknown_lexicon")
        return _built_in(name_or_path)
    try:
        status = name_or_path.stat()
        return _from_file(name_or_path.resolve(), language, (status.st_mtime_ns, status.st_size))
    except OSError as error:
        template = gettext_noop("The word list “%(name)s” cannot be read: %(cause)s.")
        params = {"name": str(name_or_path), "cause": error.strerror}
        raise BadInput(Message(template, params), "unreadable") from error
