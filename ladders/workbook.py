"""The text in an xlsx file's cells.

openpyxl builds an object for every cell and string, which takes most of a minute on the longest
word list. This reads values alone, so a date comes out as the number that stands for it.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from xml.parsers import expat
from zipfile import ZipFile

CHUNK_BYTES = 16_384
LONGEST_TAG_BYTES = 1_000_000
LAST_COLUMN = 16_384
MAX_ELEMENTS_IN_AN_INDEX = 10_000
ESCAPED_CONTROL = re.compile(r"_x00[01][0-9A-Fa-f]_")

Attributes = dict[str, str]


class Workbook:
    """A damaged file raises whatever zipfile or expat make of it, LookupError or ValueError."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        book = next(path for kind, path in self._links("").values() if kind == "officeDocument")
        links = self._links(book)
        index = self._index(book)
        opened = next((int(a.get("activeTab", 0)) for tag, a in index if tag == "workbookView"), 0)
        sheets = [attributes for tag, attributes in index if tag == "sheet"]
        self.sheets = {
            sheet["name"]: links[sheet["id"]][1]
            for _, sheet in sorted(enumerate(sheets), key=lambda pair: pair[0] != opened)
            if sheet.get("state", "visible") == "visible"
        }
        """The visible sheets' paths by name, starting with the one that was open when saved."""
        self.strings: list[str] = []
        for kind, path in dict.fromkeys(links.values()):
            if kind == "sharedStrings" and not self.strings:
                self.strings = [text for row in self.rows(path) for text in row]

    def rows(self, path: str) -> Iterator[list[str]]:
        parser, cells = _parser(), _Cells(self.strings)
        parser.StartElementHandler = cells.start
        parser.EndElementHandler = cells.end
        parser.CharacterDataHandler = cells.pieces.append
        for _ in self._feed(parser, path):
            yield from cells.rows
            cells.rows.clear()

    def _feed(self, parser: expat.XMLParserType, path: str) -> Iterator[None]:
        fed = 0
        with self.archive.open(path) as part:
            while chunk := part.read(CHUNK_BYTES):
                parser.Parse(chunk)
                fed += len(chunk)
                # expat may read an unfinished tag again from its start for every chunk.
                if fed - parser.CurrentByteIndex > LONGEST_TAG_BYTES:
                    raise ValueError("an endless tag")
                yield
        parser.Parse(b"", True)
        yield

    def _index(self, path: str) -> list[tuple[str, Attributes]]:
        """The elements of a small part that points to others."""
        found: list[tuple[str, Attributes]] = []

        def keep(tag: str, attributes: Attributes) -> None:
            if len(found) < MAX_ELEMENTS_IN_AN_INDEX:
                found.append((_local(tag), {_local(k): v for k, v in attributes.items()}))

        parser = _parser()
        parser.StartElementHandler = keep
        list(self._feed(parser, path))
        return found

    def _links(self, source: str) -> dict[str, tuple[str, str]]:
        """The kind and path of each part that this one refers to, by id."""
        folder, name = posixpath.split(source)
        return {
            link["Id"]: (
                posixpath.basename(link["Type"]),
                posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
            )
            for tag, link in self._index(posixpath.join(folder, "_rels", f"{name}.rels"))
            if tag == "Relationship"
        }


class _Cells:
    """Collects a sheet's rows, or the shared strings as rows of one cell."""

    def __init__(self, strings: list[str]) -> None:
        self.strings = strings
        self.rows: list[list[str]] = []
        self.row: list[str] = []
        self.pieces: list[str] = []
        self.texts: list[str] = []
        self.cell: Attributes = {}
        self.depth = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        self.pieces.clear()
        self.depth += 1
        if self.depth > 100:
            raise ValueError("nested too deeply")
        if _local(tag) == "c":
            self.cell = attributes

    def end(self, tag: str) -> None:
        self.depth -= 1
        match _local(tag):
            case "v" | "t":
                self.texts.append("".join(self.pieces))
            case "c":
                if text := self._value():
                    column = _column(self.cell.get("r", "").rstrip("0123456789"))
                    self.row += [""] * (column - len(self.row) - 1)
                    self.row.append(text)
            case "row" if self.row:
                self.rows.append(self.row)
                self.row = []
            case "si":
                self.rows.append([self._text()])
            case "rPh":  # A guide to the pronunciation of the text before it.
                del self.texts[-1:]

    def _text(self) -> str:
        text = "".join(self.texts)
        self.texts.clear()
        return ESCAPED_CONTROL.sub(" ", text) if "_x" in text else text

    def _value(self) -> str:
        text, kind = self._text(), self.cell.get("t", "n")
        if not text or kind == "e":
            return ""
        if kind == "s":
            return self.strings[int(text)]
        if kind == "b":  # What Excel makes of the words "true" and "false".
            return "true" if text == "1" else "false"
        return f"{float(text):.15g}" if kind == "n" and not text.isdecimal() else text


def _parser() -> expat.XMLParserType:
    def refuse(*_: object) -> None:
        raise ValueError("a document type, whose entities could expand without end")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    return parser


@lru_cache(maxsize=256)
def _local(tag: str) -> str:
    return tag.rpartition(":")[2]


@lru_cache(maxsize=256)
def _column(letters: str) -> int:
    """A is 1; a cell that does not say where it is gives 0."""
    number = 0
    for letter in letters[:4]:
        number = number * 26 + int(letter, 36) - 9
    if number > LAST_COLUMN:
        raise ValueError("no such column")
    return number
