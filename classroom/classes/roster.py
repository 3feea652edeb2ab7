"""Pupils from pasted names or a school system's export. Nothing here touches the database."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from classroom.classes.roster_layout import Layout, Reading, cell, detect
from classroom.classes.roster_names import (
    bare_name,
    core_words,
    looks_like_name,
    plain,
    split_name,
    splits_in_several_ways,
    tidy,
)
from ladders.sentences import BadInput, Message, gettext_noop
from ladders.tables import read_table

MAX_BYTES = 5 * 1024 * 1024
MAX_PUPILS = 2000
MAX_COLUMNS = 200
MAX_NAME_LENGTH = 60
MAX_ID_LENGTH = 64
ROWS_ABOVE_AND_BELOW = 50
LONGEST_USEFUL_CELL = 200

STAFF = re.compile(
    r"\b(?:(?:editing)?teacher|instructor|administrator|admin|aide|ta|staff|guardian|parent"
    r"|relative|proctor|observer|manager|lehrer(?:in)?|lehrkraft|enseignante?|professeure?)\b"
)
GONE = re.compile(
    "tobedeleted|deleted|inactive|withdrawn|left|leaver|suspended|false|inaktiv|inactif|abgang"
)
STAFF_NAME = re.compile(
    r"^(?:Mrs?|Ms|Miss|Mx|Dr|Frau|Herr|Mme|Madame|Monsieur)\.? "
    r"|(?i:^(?:teacher|lehrer(?:in)?|enseignante?) ?:|\((?:teacher|lehrer(?:in)?|enseignante?)\))"
)
TEST_PUPIL = re.compile(r"test ?(?:student|pupil|user|schuler|eleve)|(?:student|eleve) test")
# Titles, and the rows that gradebooks put above and below the pupils.
NOT_A_PUPIL = re.compile(
    r"date|datum|(?:max(?:imum)? )?points(?: possible)?|punkte|summe|gesamt|durchschnitt|mean"
    r"|(?:overall )?average|boys|girls|jungen|madchen|garcons|filles"
    r"|(?:class|classe|klasse|klassenliste|schulerliste|liste|total|moyenne|anzahl|effectif)\b.*"
    r"|.*\b(?:roster|register|class list|(?:19|20)\d\d)\b.*"
    r"|(?:.* )?(?:room|year|grade|period|group|groupe|gruppe|page|seite|term|week) \d.*"
    r"|\d+ (?:pupils|students|rows|records|eleves|schuler)|(?:cp|c[em][12])(?: .)?|\d+ ?\w"
)

NO_PUPILS = gettext_noop("No pupils were found. Give one name on each line, or a name column.")
TOO_MANY = gettext_noop("This list has too many pupils. The limit is %(limit)s.")
IS_STAFF = gettext_noop("A teacher or another adult")
HAS_LEFT = gettext_noop("Marked as left or inactive")
IS_TEST = gettext_noop("A test account")
NOT_A_NAME = gettext_noop("Not a name")
IS_TITLE = gettext_noop("Taken for a title")
IS_REPEAT = gettext_noop("Listed twice with the same school id")
TOO_LONG = gettext_noop("Too long for a name or a school id")
GUESSED = gettext_noop("The list does not say which names are first names. Check the order.")
LONG_NAME = gettext_noop(
    "Check where the last name begins in “%(name)s”. To be sure, write “Last name, First name”."
)
SHARED_IDS = gettext_noop("Different pupils have the school id “%(id)s”, so the ids were not read.")
ONE_SHEET = gettext_noop("Only the sheet “%(sheet)s” was read.")


@dataclass(frozen=True)
class RosterPupil:
    first_name: str
    last_name: str = ""
    school_id: str = ""

    @property
    def full_name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


@dataclass(frozen=True)
class Skipped:
    text: str
    reason: Message


@dataclass(frozen=True)
class Roster:
    pupils: list[RosterPupil]
    skipped: list[Skipped]
    notes: list[Message]
    """What the teacher should check."""
    layout: Layout
    guessed: bool
    columns: list[str]
    """Each column's heading, or else a sample of it, for choosing another layout."""


def read_roster(data: bytes | str, layout: Layout | None = None) -> Roster:
    """Read with the layout that is given, or else the one detected. Raises BadInput."""
    roster = preview_roster(data, layout)
    if not roster.pupils:
        raise BadInput(Message(NO_PUPILS, {}), code="no_pupils")
    return roster


def preview_roster(data: bytes | str, layout: Layout | None = None) -> Roster:
    """As `read_roster`, but finding nobody is no error: other columns can still be chosen."""
    table = read_table(
        data, max_bytes=MAX_BYTES, max_rows=MAX_PUPILS + ROWS_ABOVE_AND_BELOW, prefer=_has_header
    )
    rows = [[tidy(text[:LONGEST_USEFUL_CELL]) for text in row[:MAX_COLUMNS]] for row in table.rows]
    if not rows:
        raise BadInput(Message(NO_PUPILS, {}), code="no_pupils")
    reading = detect(rows, table.separator)
    if not reading.header and _runs_on(rows, table.separator):
        names = [text for row in table.rows for text in row if text]
        _check_count(len(names))
        rows = [[tidy(text[:LONGEST_USEFUL_CELL])] for text in names]
        reading = detect(rows, "")
    if layout is not None:
        reading = replace(reading, layout=layout, guessed=False)

    pupils, skipped = _read_pupils(rows, reading)
    _check_count(len(pupils))
    notes = [Message(ONE_SHEET, {"sheet": table.sheet})] if table.sheet else []
    if reading.guessed:
        notes.append(Message(GUESSED, {}))
    body = rows[reading.layout.skip_rows :]
    whole_names = {bare_name(cell(row, reading.layout.full_name)) for row in body}
    whole_names -= {bare_name(row.text) for row in skipped}
    if doubtful := min(filter(splits_in_several_ways, whole_names), default=None):
        notes.append(Message(LONG_NAME, {"name": doubtful}))
    if shared := _shared_id(pupils):
        notes.append(Message(SHARED_IDS, {"id": shared}))
        pupils = [replace(pupil, school_id="") for pupil in pupils]
    columns = [
        cell(reading.header, column) or next(filter(None, (cell(row, column) for row in body)), "")
        for column in range(max(map(len, rows)))
    ]
    return Roster(pupils, skipped, notes, reading.layout, reading.guessed, columns)


def _has_header(rows: list[list[str]]) -> bool:
    top = [
        [text[:LONGEST_USEFUL_CELL] for text in row[:MAX_COLUMNS]]
        for row in rows[:ROWS_ABOVE_AND_BELOW]
    ]
    return bool(detect(top, "").header)


def _check_count(pupils: int) -> None:
    if pupils > MAX_PUPILS:
        raise BadInput(Message(TOO_MANY, {"limit": MAX_PUPILS}), code="too_many_rows")


def _runs_on(rows: Sequence[Sequence[str]], separator: str) -> bool:
    """Whether names follow one another along the line: 'Zoë, Sam, Ben'."""
    cells = [text for row in rows for text in row if text][: MAX_PUPILS + 1]
    if len(rows[0]) < 2 or not all(map(looks_like_name, cells)):
        return False
    if all(len(core_words(text)) > 1 for text in cells) and len(set(cells)) == len(cells):
        return separator in (", ", ";") or len(rows) == 1
    if len(rows) == 1:
        return len(cells) > 2
    return separator == ", " and len(rows[0]) > 3


def _read_pupils(
    rows: Sequence[Sequence[str]], reading: Reading
) -> tuple[list[RosterPupil], list[Skipped]]:
    pupils: list[RosterPupil] = []
    skipped: list[Skipped] = []
    identified: set[RosterPupil] = set()
    layout = reading.layout
    if not reading.header:  # With no header to go by, a title may be a pupil after all.
        skipped = [Skipped(" ".join(row), Message(IS_TITLE)) for row in rows[: layout.skip_rows]]
    for row in rows[layout.skip_rows :]:
        if row == reading.header:  # Printed lists repeat it on every page.
            continue
        pupil, written = _read_row(row, reading)
        reason = IS_REPEAT if pupil in identified else _objection(pupil, written, row, reading)
        if reason:
            skipped.append(Skipped(written or next(filter(None, row), ""), Message(reason, {})))
            continue
        pupils.append(pupil)
        if pupil.school_id:
            identified.add(pupil)
    return pupils, skipped


def _read_row(row: Sequence[str], reading: Reading) -> tuple[RosterPupil, str]:
    """The pupil, and the name as it was written."""
    layout = reading.layout

    def name_in(column: int | None) -> str:
        usual = None if column is None else reading.usual_names.get(column)
        return cell(row, usual) or cell(row, column)

    if layout.full_name is not None:
        written = cell(row, layout.full_name)
        if not reading.header and len(row) == layout.full_name + 2 and _is_lone_pair(row):
            written = ", ".join(row[-2:])
        first, last = split_name(bare_name(written), layout.order)
    else:
        first, last = name_in(layout.first_name), name_in(layout.last_name)
        written = f"{first} {last}".strip()
        if not reading.header:
            first, last = bare_name(first), bare_name(last)
            if len(row) == 1:  # "Sam Baker" among lines like "Park, Zoë".
                first, last = split_name(first or last, "first_last")
    if not first:
        first, last = last, ""
    return RosterPupil(first, last, _school_id(cell(row, layout.school_id))), written


def _school_id(text: str) -> str:
    """Spreadsheets add '.0' to a number, and round a long one beyond recognition: 1.23E+11."""
    if re.fullmatch(r"\d[.,]\d+e\+\d+", text, re.IGNORECASE):
        return ""
    return re.sub(r"^(\d+)\.0$", r"\1", text)


def _is_lone_pair(row: Sequence[str]) -> bool:
    """'Park, Zoë' among lines like 'Sam Baker'."""
    return len(core_words(bare_name(row[-2]))) == 1 and all(map(looks_like_name, row[-2:]))


def _objection(pupil: RosterPupil, written: str, row: Sequence[str], reading: Reading) -> str:
    standing = [plain(cell(row, column)) for column in reading.standing]
    name = plain(written)
    if any(map(STAFF.search, standing)) or STAFF_NAME.search(written):
        return IS_STAFF
    if any(map(GONE.fullmatch, standing)):
        return HAS_LEFT
    if TEST_PUPIL.fullmatch(plain(pupil.full_name)):
        return IS_TEST
    in_both_columns = bool(reading.header) and reading.layout.full_name is None and pupil.last_name
    title = NOT_A_PUPIL.fullmatch(name) or ":" in written or written.startswith(("#", "```"))
    if not any(map(str.isalpha, pupil.full_name)) or (title and not in_both_columns):
        return NOT_A_NAME
    if not in_both_columns and "@" in pupil.full_name:
        return NOT_A_NAME
    longest_name = max(len(pupil.first_name), len(pupil.last_name))
    if longest_name > MAX_NAME_LENGTH or len(pupil.school_id) > MAX_ID_LENGTH:
        return TOO_LONG
    return ""


def _shared_id(pupils: Sequence[RosterPupil]) -> str:
    seen: set[str] = set()
    for pupil in pupils:
        if pupil.school_id and pupil.school_id in seen:
            return pupil.school_id
        seen.add(pupil.school_id)
    return ""
