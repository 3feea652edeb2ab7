import io

import openpyxl
import pytest

from classroom.web.spreadsheets import csv_bytes, download, xlsx_bytes
from tests.factories import client_for


def test_csv_keeps_accents_for_excel_and_disarms_formulas_but_not_numbers():
    content = csv_bytes([["Zoë", "=1+1", "+a", "-b", "@c", -2, None]])
    assert content == "\ufeffZoë,'=1+1,'+a,'-b,'@c,-2,\r\n".encode()


@pytest.mark.parametrize(("language", "mark"), [("en", ","), ("de", ";"), ("fr", ";")])
def test_every_csv_parts_its_columns_as_excel_does_in_that_language(teacher, pupil, language, mark):
    client, path = client_for(teacher), f"/classes/{pupil.school_class_id}"
    for file, names in (("pupils/export/", "Ada Okafor"), ("gradebook/csv/", "Okafor Ada")):
        response = client.get(f"{path}/{file}", headers={"Accept-Language": language})
        assert names.replace(" ", mark) in response.content.decode()


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers():
    content = xlsx_bytes([["=1+1", "007", "#N/A", "a\x01b", 7]])
    [row] = openpyxl.load_workbook(io.BytesIO(content)).active.rows
    assert [cell.value for cell in row] == ["=1+1", "007", "#N/A", "ab", 7]
    assert [cell.data_type for cell in row] == ["s", "s", "s", "s", "n"]


def test_a_file_name_cannot_break_out_of_its_header():
    response = download(b"", '3/4 "B"\r\nX: y.csv')
    assert response["Content-Disposition"] == 'attachment; filename="3-4 -B---X- y.csv"'
