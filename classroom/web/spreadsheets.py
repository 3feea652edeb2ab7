"""Tables that open correctly in a spreadsheet program, where users' text stays text."""

import csv
import io
import mimetypes
import re
from collections.abc import Iterable
from pathlib import PurePath

from django.http import HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header

Rows = Iterable[Iterable[object]]

FORMULA_OPENING = re.compile(r"\s*[=+@-]|[\t\r]")
NOT_ALLOWED_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
NOT_ALLOWED_IN_FILE_NAMES = re.compile(r'[\x00-\x1f\x7f\\/:*?"<>|]')
WIDEST_COLUMN = 40
# Windows takes these from its registry, where they are often wrong or missing.
CONTENT_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def csv_bytes(rows: Rows) -> bytes:
    """A CSV file for Excel in the reader's language, with the byte-order mark that accents need."""
    # Where the comma is the decimal sign, Excel splits columns at semicolons.
    delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _guarded(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and FORMULA_OPENING.match(value) else value


def xlsx_bytes(rows: Rows) -> bytes:
    """An xlsx file. The first row is the header; numbers stay numbers; None is an empty cell."""
    from openpyxl import Workbook  # Slow to import, and rarely needed.
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    widths: dict[int, int] = {}
    for row_number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value is None:
                continue
            cell = sheet.cell(row_number, column)
            if isinstance(value, int | float):
                cell.value = value
            else:
                cell.value = NOT_ALLOWED_IN_XML.sub("", str(value))
                cell.data_type = "s"  # or openpyxl takes a leading = for a formula
                if FORMULA_OPENING.match(str(value)):
                    cell.quotePrefix = True  # so that it stays text when edited, too
            if row_number == 1:
                cell.font = Font(bold=True)
            widths[column] = max(widths.get(column, 0), len(str(value)))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 3, WIDEST_COLUMN)
    sheet.freeze_panes = "A2"
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def download(content: bytes, filename: str) -> HttpResponse:
    """A response that downloads a file. The name gives the type, and may hold users' text."""
    name = NOT_ALLOWED_IN_FILE_NAMES.sub("-", filename)
    content_type = CONTENT_TYPES.get(PurePath(name).suffix) or mimetypes.guess_type(name)[0]
    response = HttpResponse(content, content_type=content_type or "application/octet-stream")
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response
