import io
import json
from pathlib import Path

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.classes.rosters.layout import Layout
from classroom.classes.rosters.reader import read_roster
from classroom.errors import REFUSALS, Refusal

ROSTERS = Path(__file__).parent / "rosters"
EXPECTED = json.loads((ROSTERS / "expected.json").read_text(encoding="utf-8"))
SIX = [(pupil["first_name"], pupil["last_name"]) for pupil in EXPECTED["pupils"]]
FILES = sorted(path for path in ROSTERS.iterdir() if path.suffix in {".csv", ".txt", ".xlsx"})


def names(data, layout=None):
    return [(pupil.first_name, pupil.last_name) for pupil in read_roster(data, layout).pupils]


def listed(line, above="", below=""):
    rows = [line.format(first=first, last=last, n=n) for n, (first, last) in enumerate(SIX, 1)]
    return "\n".join([above, *rows, below])


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_every_export_gives_the_same_six_pupils(path, capsys):
    call_command("roster", str(path), "--json")
    assert json.loads(capsys.readouterr().out) == EXPECTED


@pytest.mark.parametrize(
    ("file", "school_id"),
    [
        ("canvas.csv", "S101"),
        ("onde.csv", "101AB"),
        ("oneroster-users.csv", "101"),
        ("schild.csv", "101"),
        ("moodle.csv", ""),
        ("title-above-header.xlsx", ""),
    ],
)
def test_the_school_id_is_kept_but_not_a_row_number_or_a_login(file, school_id):
    assert read_roster((ROSTERS / file).read_bytes()).pupils[0].school_id == school_id


@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("First_name,Last_name", "{first},{last}"),
        ("STUDENT LAST NAME\tSTUDENT FIRST NAME", "{last}\t{first}"),
        ("Full name (FULL_NAME),Year", "{first} {last},3"),
        ("Familienname;Vornamen;Rufname", "{last};{first} Maria;{first}"),
        ("Name;Vorname", "{last};{first}"),
        ("Nom;Prénom;Nom du responsable", "{last};{first};Adler"),
        ("Nom de l'élève;Prénom de l'élève", "{last};{first}"),
        ("Parent first name,Child's first name,Child's surname", "Ruth,{first},{last}"),
        ("Name,First name,Mark", "{first} {last},{first},7"),
        ("Name,Surname", "{first},{last}"),
        ("Nom Prénom", "{last} {first}"),
        ("Name, Vorname", "{last}, {first}"),
        ("Pupils\nRoom 4, autumn term\nSurname;Forename", "{last};{first}"),
        ("Pupils", "{last}, {first}"),
        ("Nr;Etunimi;Sukunimi", "{n};{first};{last}"),
        ("Robins", "{n}. {first} {last}"),
        ("Spelling report\nRobins", "{last}, {first}"),
        ("Class 3B", "- {first} {last}"),
        ("Room 4, autumn term", "{last}, {first}"),
        ("", "{n}) {last}, {first}"),
        ("", "{n}\t{first}\t{last}\tF"),
        ("", "{last};{first}"),
        ("", "{last},{first}"),
        ("", "{last} {first}"),
        ("", "{first} {last},"),
        ("", "{first}\u00a0 {last} <u{n}@example.org>"),
        ("", "{first},{last},student"),
    ],
)
def test_other_layouts_give_the_same_six_pupils(above, line):
    assert names(listed(line, above)) == SIX


def test_names_on_one_line_are_a_list():
    assert names(", ".join(f"{first} {last}" for first, last in SIX)) == SIX
    assert names("Zoë, Sam, Ben") == [("Zoë", ""), ("Sam", ""), ("Ben", "")]


def test_a_surname_in_capitals_is_found_at_either_end():
    assert names("Élèves;Classe\nLE GALL MARTIN Anne Sophie;CE2\nPARK Zoë;CE2") == [
        ("Anne Sophie", "LE GALL MARTIN"),
        ("Zoë", "PARK"),
    ]
    assert names("Ana GARCÍA LÓPEZ\nAJ Smith") == [("Ana", "GARCÍA LÓPEZ"), ("AJ", "Smith")]


def test_both_orders_may_be_mixed_in_a_typed_list():
    assert names("Park, Zoë\nSam Baker\nLund, Søren") == [SIX[0], SIX[4], SIX[1]]
    assert names("Sam Baker\nSam Brown\nPark, Zoë\nSøren Lund\nSiobhán O'Brien")[2] == SIX[0]


PLAIN = [(f"Ann{letter}", f"Lee{letter}") for letter in "abcdefghijklmnopqrstuvwxyz"]


def notes(data):
    return " ".join(map(str, read_roster(data).notes))


@pytest.mark.parametrize("odd", ["McKenzie Carter", "O'Shea Jackson", "JOHN Carter", "al carter"])
@pytest.mark.parametrize("between", [" ", "\t"])
def test_one_odd_name_does_not_turn_the_list_round(odd, between):
    pupils = [*PLAIN, tuple(odd.split())]
    assert names("\n".join(map(between.join, pupils))) == pupils


def test_an_order_that_few_names_show_is_announced():
    assert "Check the order" in notes(listed("{last} {first}"))
    assert "Check the order" in notes("\n".join(map(" ".join, [*PLAIN, ("Carter", "O'Shea")])))
    assert notes("PARK Zoë\nLUND Søren") == ""
    assert names("SAM LI\nZOË PARK") == [("SAM", "LI"), ("ZOË", "PARK")]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Reed, Martin, Jr.", ("Martin", "Reed Jr.")),
        ("Reed, Jr., Martin", ("Martin", "Reed Jr.")),
        ("Martin Reed, Jr.", ("Martin", "Reed Jr.")),
        ("Reed, Martin Luther, III", ("Martin Luther", "Reed III")),
        ("García López, Ana", ("Ana", "García López")),
    ],
)
@pytest.mark.parametrize(
    ("above", "others"),
    [("", "{first} {last}"), ("Name", "{first} {last}"), ("", "{last}, {first}")],
)
def test_a_name_with_commas_stays_whole_among_others(line, name, above, others):
    assert names(listed(others, above, line)) == [*SIX, name]
    assert names(f"Sam Baker\n{line}\nZoë Park") == [SIX[4], name, SIX[0]]


@pytest.mark.parametrize(
    "text",
    ["Ada, Ben, Chloé\nDev, Elif", "Ada, Ben\nChloé, Dev, Elif", "Ada, Ben, Chloé,\nDev\nElif"],
)
def test_names_that_run_on_over_several_lines_are_each_a_pupil(text):
    assert names(text) == [(name, "") for name in ("Ada", "Ben", "Chloé", "Dev", "Elif")]
    assert "each was read as a pupil" in notes(text)


def test_a_third_cell_that_repeats_is_no_pupil():
    assert names(listed("{last}, {first}, Robins")) == SIX
    assert notes(listed("{last}, {first}, Robins")) == ""


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("Ada,Ben,Chloé\nDev,Elif", "Chloé"),
        (listed("{first} {last}", below="Ada, Ben, Chloé"), "Ben, Chloé"),
        (listed("{last}, {first}", below="Ada, Ben, Chloé"), "Chloé"),
    ],
)
def test_a_name_that_is_not_read_is_named(text, unread):
    assert f"Not read: {unread}." in notes(text)


@pytest.mark.parametrize("header", ["Vorname;Name;Klasse", "Prénom;Nom;Libellé classe", ""])
def test_a_list_of_two_classes_says_so_and_gives_the_one_chosen(header):
    text = f"{header}\nZoë;Park;3a\nSam;Baker;3b\nSøren;Lund;3a"
    assert "several classes: 3a, 3b." in notes(text)
    roster = read_roster(text, class_name="3a")
    assert [pupil.full_name for pupil in roster.pupils] == ["Zoë Park", "Søren Lund"]
    assert [row.text for row in roster.skipped] == ["Sam Baker"]
    with pytest.raises(Refusal, match="no class “4c”"):
        read_roster(text, class_name="4c")


def test_the_command_takes_one_class(tmp_path, capsys):
    path = tmp_path / "list.csv"
    path.write_text(listed("{first},{last},Owls", "First,Last,Class", "Bo,Li,Wrens"), "utf-8")
    call_command("roster", str(path), "--json", "--class=Owls")
    assert json.loads(capsys.readouterr().out) == EXPECTED


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [("000000", "000123"), ('"S"0000', "S0123"), ("General", "123"), ("0.00", "123")],
)
def test_an_id_in_a_workbook_is_read_as_the_sheet_shows_it(number_format, shown):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Name", "ID"])
    workbook.active.append(["Sam Baker", 123])
    workbook.active["B2"].number_format = number_format
    workbook.save(file)
    assert read_roster(file.getvalue()).pupils[0].school_id == shown


def test_the_name_used_at_school_wins_where_there_is_one():
    text = "Nom élève;Nom d'usage élève;Prénom élève\nPark;Lund;Zoë\nBaker;;Sam"
    assert names(text) == [("Zoë", "Lund"), ("Sam", "Baker")]


def test_surnames_that_are_also_labels_are_pupils():
    assert names("Park, Zoë\nChild, Lee\nDate, Kimiko\nPage, Tom")[1:] == [
        ("Lee", "Child"),
        ("Kimiko", "Date"),
        ("Tom", "Page"),
    ]


def test_every_row_left_out_is_reported_with_its_reason():
    roster = read_roster(listed("{first} {last}", "Mrs Adler", "Test Student\nTotal: 6"))
    assert [(row.text, str(row.reason)) for row in roster.skipped] == [
        ("Mrs Adler", "A teacher or another adult"),
        ("Test Student", "A test account"),
        ("Total: 6", "Not a name"),
    ]
    assert len(roster.pupils) == 6


def test_namesakes_are_two_pupils_unless_they_share_an_id():
    assert len(names("Sam Baker\nSam Baker")) == 2
    assert len(names("Name,ID\nSam Baker,1\nSam Baker,2\nSam Baker,1")) == 2


def test_an_id_that_two_pupils_share_identifies_nobody():
    roster = read_roster("Name,School ID\nSam Baker,77\nZoë Park,77")
    assert [pupil.school_id for pupil in roster.pupils] == ["", ""]
    assert "77" in str(roster.notes[-1])


def test_ids_that_a_spreadsheet_has_mangled_are_mended_or_dropped():
    roster = read_roster("Name,ID\nSam Baker,101.0\nZoë Park,1.23E+11\nAda Okafor,007")
    assert [pupil.school_id for pupil in roster.pupils] == ["101", "", "007"]


def test_a_cover_sheet_is_passed_over_for_the_sheet_with_a_header():
    workbook, file = openpyxl.load_workbook(ROSTERS / "title-above-header.xlsx"), io.BytesIO()
    workbook.create_sheet("About", 0).append(["Exported from", "Schoolbook"])
    workbook.save(file)
    assert names(file.getvalue()) == SIX
    assert "“Sheet”" in str(read_roster(file.getvalue()).notes[0])


def test_a_guess_is_announced_and_can_be_overruled():
    text = "Baker Sam\nPark Zoë"
    assert "Check the order" in str(read_roster(text).notes[0])
    assert names(text, Layout(full_name=0, order="last_first")) == [SIX[4], SIX[0]]
    assert not any(read_roster(path.read_bytes()).notes for path in FILES)


def test_a_name_guarded_against_spreadsheets_comes_back_as_it_was():
    assert names("First name,Last name\n'=Sam,'-Baker") == [("=Sam", "-Baker")]


def test_two_thousand_pupils_are_read_and_one_more_is_refused():
    assert len(names("Name\n" + "Sam Baker\n" * 2000)) == 2000
    with pytest.raises(Refusal, match="2000"):
        read_roster("Sam Baker\n" * 2001)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*',;\t\n\n "1.(\u200b', "Name", "Sam", "de ", "PARK", "Last"])))
def test_any_text_gives_named_pupils_or_a_clear_refusal(pieces):
    try:
        assert all(first for first, _ in names("".join(pieces)))
    except REFUSALS as error:
        assert error.code in {"no_pupils", "bad_quotes"}


def test_the_command_takes_chosen_columns(tmp_path, capsys):
    path = tmp_path / "list.csv"
    path.write_text(listed("{last};{first}", "Sukunimi;Etunimi"), encoding="utf-8")
    call_command("roster", str(path), "--json", "--first-name=2", "--last-name=1", "--skip-rows=1")
    assert json.loads(capsys.readouterr().out) == EXPECTED


@pytest.mark.parametrize("content", [None, b"", b"First name,Last name\n", b"ID\n7", b"%PDF-1.7"])
def test_the_command_exits_with_2_for_bad_input(tmp_path, content):
    path = tmp_path / "list.csv"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(CommandError) as caught:
        call_command("roster", str(path))
    assert caught.value.returncode == 2
