"""Reading a teacher's own word list, and telling her what was left out."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from ladders.errors import BadInput, Message, gettext_noop, require_one_of
from ladders.grades import grading
from ladders.imports.pasted_text import split_words
from ladders.languages import LANGUAGES
from ladders.words import MAX_LETTERS, MIN_LETTERS, normalize

MAX_WORDS = 500_000
MAX_BYTES = 10 * 1024 * 1024
MAX_ROWS = 2 * MAX_WORDS + 100  # room for a double-spaced list
LEFT_OUT_SHOWN = 200

REASONS = {
    "heading": gettext_noop("“%(entry)s” looks like a heading."),
    "several_words": gettext_noop("“%(entry)s” is more than one word."),
    "not_letters": gettext_noop("“%(entry)s” holds something other than letters."),
    "too_short": gettext_noop("“%(entry)s” has fewer than 2 letters."),
    "too_long": gettext_noop("“%(entry)s” has more than 15 letters."),
    "duplicate": gettext_noop("“%(entry)s” is in the list already."),
}
HEADINGS = {"word", "words", "spelling", "spellings", "wort", "wörter", "lernwörter", "mot", "mots"}
TOTALS = {"Total", "TOTAL", "Sum", "Summe", "Gesamt", "Somme"}
_LIST_MARK = re.compile(r"^(?:\d+[.):]?\s+|\d+[.):]|[-*•]\s+)(?=\w)")


@dataclass(frozen=True)
class LeftOut:
    entry: str
    reason: str
    message: Message


@dataclass(frozen=True)
class WordListReport:
    words: list[str]
    left_out: list[LeftOut]
    left_out_counts: dict[str, int]
    blocked: int = 0  # how many of `words` stay blocked, unless a class allows them


def read_word_list(
    data: bytes | str,
    language: str = "en",
    *,
    progress: Callable[[float], None] = lambda done: None,
) -> WordListReport:
    """The words of a text, CSV or xlsx file, in their order, each once.

    `progress` is told how much of an xlsx file has been read, from 0 to 1.
    """
    from ladders.imports.tables import read_table  # late: a spreadsheet reader is slow to import

    require_one_of(language, LANGUAGES, "unknown_language")
    table = read_table(data, max_bytes=MAX_BYTES, max_rows=MAX_ROWS, progress=progress)
    headings, cells = _word_cells(table.rows)
    words: dict[str, None] = {}
    left_out: list[LeftOut] = []
    counts: Counter[str] = Counter()

    def leave_out(entry: str, reason: str) -> None:
        counts[reason] += 1
        if len(left_out) < LEFT_OUT_SHOWN:
            entry = entry[:60]
            left_out.append(LeftOut(entry, reason, Message(REASONS[reason], {"entry": entry})))

    for heading in headings:
        leave_out(heading, "heading")
    for entry in _entries(cells):
        word = normalize(entry)
        if reason := "duplicate" if word in words else _flaw(word):
            leave_out(entry, reason)
        elif len(words) < MAX_WORDS:
            words[word] = None
        else:
            template = gettext_noop("A word list can hold at most 500,000 words.")
            raise BadInput(Message(template), "too_many_words")
    blocked = len(words.keys() & grading(language).blocked)
    return WordListReport(list(words), left_out, dict(counts), blocked)


def _word_cells(rows: list[list[str]]) -> tuple[list[str], list[str]]:
    """The headings, and the cells that hold words: a column headed "word", or else all."""
    rows = [row for row in rows if any(row) and not row[0].startswith("#")]
    for number, row in enumerate(rows[:5]):
        for column, cell in enumerate(row):
            if normalize(cell) in HEADINGS and _heads_column(rows, number, column):
                headings = [cell for row in rows[: number + 1] for cell in row if cell]
                below = rows[number + 1 :]
                if _ends_in_total(below):
                    headings.append(below.pop()[0])
                return headings, [row[column] for row in below if len(row) > column]
    return [], [cell for row in rows for cell in row]


def _heads_column(rows: list[list[str]], number: int, column: int) -> bool:
    """Whether the rows below look different, since "word" may well belong to the list."""
    row, below = rows[number], rows[number + 1 : number + 21]
    if sum(map(bool, row)) > 1:
        others = [cell for line in below for cell in line[:column] + line[column + 1 :] if cell]
        if others and 2 * sum(not cell.isalpha() for cell in others) >= len(others):
            return True
    if any(normalize(cell).isalpha() for above in rows[:number] for cell in above):
        return False
    under = [line[column] for line in below if len(line) > column]
    return not row[column].islower() and any(cell.islower() for cell in under)


def _ends_in_total(rows: list[list[str]]) -> bool:
    """Whether the last row adds up a column of the others, since "Total" may be a word too."""
    if len(rows) < 3 or rows[-1][0] not in TOTALS:
        return False
    columns = list(zip(*rows, strict=False))
    numbers = (list(map(int, cells)) for cells in columns if all(map(_is_count, cells)))
    return any(sum(above) == last for *above, last in numbers)


def _is_count(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 20


def _entries(cells: list[str]) -> list[str]:
    cells = [word for cell in cells for word in (split_words(cell) if "›" in cell else [cell])]
    entries = [
        cell if cell.isalpha() else _LIST_MARK.sub("", cell.strip()) for cell in cells if cell
    ]
    # Among single words, "ice cream" or a title is one entry. Otherwise spaces separate words.
    spaced = sum(len(entry.split(maxsplit=1)) > 1 for entry in entries if not entry.isalpha())
    if 2 * spaced >= len(entries):
        return [piece for entry in entries for piece in entry.split()]
    return [entry for entry in entries if entry]


def _flaw(word: str) -> str | None:
    if not word.isalpha():
        return "several_words" if len(word.split(maxsplit=1)) > 1 else "not_letters"
    if len(word) < MIN_LETTERS:
        return "too_short"
    return "too_long" if len(word) > MAX_LETTERS else None
