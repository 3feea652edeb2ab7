import io
import zipfile

import openpyxl
import pytest

from ladders.errors import BadInput
from ladders.imports.tables import read_table

LIMITS = {"max_bytes": 1_000_000, "max_rows": 100}


def read_rows(data, **limits):
    return read_table(data, **limits).rows


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def refusal(data):
    with pytest.raises(BadInput) as caught:
        read_rows(data, **LIMITS)
    return caught.value


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", "|"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_separator_and_line_ending_gives_the_same_rows(separator, newline):
    rows = [["Spring words"], ["word", "level"], ["cold", "1"], ["ice cream", "2"]]
    text = (newline * 2).join(separator.join(row) for row in rows)
    assert read_rows(text, **LIMITS) == rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["Hélène", "Søren", "Zoë", "Größe", "œuf", "été", "Ömer Ünal"])
def test_accents_survive_even_in_a_file_of_one_word(word, encoding):
    assert read_rows(word.encode(encoding), **LIMITS) == [[word]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "words",
    [
        "été fée bébé école épée dé blé café clé thé",
        "JONÇA BRÊLÉ LAPÉ NUÉES COKSÉ SCÈNE CAPÉÉ APRÈS POLJÉ CAMÂT",
        "süß Öl Füße Tür Bär Maß größer Übel",
        "Zoë Zoé Léa José Íñigo Éloïse",
    ],
)
def test_a_list_that_is_dense_with_accents_is_read_rightly(words, encoding):
    data = "\r\n".join(words.split()).encode(encoding)
    assert read_rows(data, **LIMITS) == [[word] for word in words.split()]


def test_bytes_that_fit_no_encoding_of_ours_are_refused():
    assert refusal("Hélène".encode("mac-roman")).code == "unreadable_file"


def test_commas_inside_cells_do_not_outvote_the_separator():
    assert read_rows("Name;Mark\nPark, Zoë;7,5\nLund, Søren;8,5", **LIMITS)[1] == [
        "Park, Zoë",
        "7,5",
    ]
    assert read_rows('"Park, Zoë"\n"Lund, Søren"', **LIMITS) == [["Park, Zoë"], ["Lund, Søren"]]


def test_excels_separator_line_is_obeyed():
    assert read_rows("sep=;\r\na,b;c\r\n", **LIMITS) == [["a,b", "c"]]


def test_an_unclosed_quotation_mark_is_named_rather_than_swallowing_rows():
    assert "Line 2" in str(refusal('a,b\n"c,d\ne,f\n').message)


def test_a_workbook_gives_its_open_sheet_and_says_which():
    workbook = openpyxl.Workbook()
    workbook.active.append(["notes"])
    sheet = workbook.create_sheet("Week 2")
    sheet["B3"], sheet["C3"] = " cold ", 101.0
    workbook.active = sheet
    table = read_table(saved(workbook), **LIMITS)
    assert (table.rows, table.sheet) == ([["", "cold", "101"]], "Week 2")


def test_an_empty_first_sheet_is_passed_over():
    workbook = openpyxl.Workbook()
    workbook.create_sheet().append(["cold"])
    assert read_rows(saved(workbook), **LIMITS) == [["cold"]]


def workbook_of(cells, doctype=""):
    """A workbook whose sheet is written by hand, as other programs write theirs."""
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'{doctype}<worksheet xmlns="{namespace}"><dimension ref="A1"/><sheetData>'
    sheet += f"<row>{cells}</row></sheetData></worksheet>"
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(saved(openpyxl.Workbook()))) as empty,
        zipfile.ZipFile(file, "w") as archive,
    ):
        for name in empty.namelist():
            archive.writestr(name, sheet if name.endswith("sheet1.xml") else empty.read(name))
    return file.getvalue()


def test_every_kind_of_cell_gives_the_text_that_it_shows():
    cells = (
        '<c t="inlineStr"><is><t>Zoë &amp; Bo_x000D_</t></is></c>'
        '<c t="str"><f>A1</f><v>Sam</v></c><c t="e"><v>#N/A</v></c>'
        '<c r="E1" s="9"><v>1.01E2</v></c>'
    )
    assert read_rows(workbook_of(cells), **LIMITS) == [["Zoë & Bo", "Sam", "", "", "101"]]


def test_a_workbook_cannot_swell_through_entities():
    swelling = workbook_of("", doctype='<!DOCTYPE worksheet [<!ENTITY a "b">]>')
    assert refusal(swelling).code == "unreadable_file"


def test_a_workbook_that_unzips_past_the_limit_is_refused():
    file = io.BytesIO(saved(openpyxl.Workbook()))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 13_000_000)
    assert refusal(file.getvalue()).code == "too_many_cells"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"a" * 1_000_001, "too_large"),
        ("word\n" * 101, "too_many_rows"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old_or_locked_workbook"),
        (b"PK\x03\x04 cut short", "unreadable_file"),
        (b"%PDF-1.7\n", "unreadable_file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "unreadable_file"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, code):
    assert refusal(data).code == code
