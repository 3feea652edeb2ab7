import re

import pytest
from django.core.management import CommandError, call_command

from tests.printing.reading import read, texts


@pytest.fixture
def output(tmp_path):
    return tmp_path / "sheet.pdf"


def run(output, line):
    call_command("worksheet", *line.split(), "-o", str(output))
    return output.read_bytes()


def test_pairs_become_a_sheet_and_a_key(pango, output):
    pdf = run(output, "cold:warm PIG:sty --hints fill --spare 1 --key --paper letter")
    sheet, key = texts(pdf)
    assert read(pdf).pages[0].mediabox.width == 612
    assert {"COLD", "WARM", "PIG", "STY"} <= set(sheet.split())
    assert "There are 4 shortest ladders." in key


def test_each_name_of_a_roster_gets_its_own_ladders(pango, output, tmp_path):
    roster = tmp_path / "names.txt"
    roster.write_text("Ada Okafor\nBen Larsen\nZoë Park\n", encoding="utf-8")
    pages = texts(run(output, f"--names {roster} --length 4 --steps 4 --ladders 2"))
    assert [page.split()[0] for page in pages] == ["Ada", "Ben", "Zoë"]
    assert len({pair for page in pages for pair in re.findall("[A-Z]{4} [A-Z]{4}", page)}) == 6


def test_a_rosters_notes_and_left_out_rows_are_told(pango, output, tmp_path, capsys):
    roster = tmp_path / "school.csv"
    roster.write_text("First name,Class,Role\nAda,3a,student\nBen,3b,student\nKim,3a,teacher\n")
    run(output, f"cold:warm --names {roster}")
    told = capsys.readouterr().err
    assert "several classes: 3a, 3b" in told
    assert "Left out “Kim" in told


@pytest.mark.parametrize(
    ("line", "heading"),
    [("--clues", "Clue ladders"), ("--graphemes s,a,t,p,i,n,sh,ch,o,m,d", "Dictation script")],
)
def test_clue_ladders_and_chains_are_made_up(pango, output, line, heading):
    assert heading in texts(run(output, f"--length 3 --steps 3 --ladders 2 --key {line}"))[-1]


def test_no_ladder_is_a_no_and_writes_nothing(output, capsys):
    with pytest.raises(SystemExit) as stopped:
        run(output, "cold:warm cold:epic")
    assert stopped.value.code == 1
    assert "aloof" in capsys.readouterr().out
    assert not output.exists()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("cold", "START:END"),
        ("cold:qqqq", "not in the word list"),
        ("", "either pairs"),
        ("cold:warm --steps 3", "either pairs"),
        ("cold:warm --spare 99", "spare rungs"),
        ("cold:warm --names no-such-roster.csv", "no-such-roster.csv"),
        ("--length 4 --steps 4 --ladders 99999", "more than 500 pages"),
    ],
)
def test_bad_input_exits_with_2(output, line, reason):
    with pytest.raises(CommandError, match=reason) as error:
        run(output, line)
    assert error.value.returncode == 2
