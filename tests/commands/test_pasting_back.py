"""What the commands print, on the screen or as a PDF, reads back as the same ladder."""

import json
import subprocess
from io import StringIO

import pytest
from django.core.management import call_command

from ladders import split_words
from tests import needs


def printed(command):
    out = StringIO()
    call_command(*command.split(), stdout=out)
    return out.getvalue()


@pytest.mark.parametrize(
    "command",
    [
        "suggest --length 4 --steps 4 --seed 1",
        "suggest --length 4 --steps 3 --seed 1 --clues",
        "daily 2026-03-02 --lexicon fr",
    ],
)
def test_a_puzzle_pastes_back_as_its_key(command):
    (puzzle,) = json.loads(printed(f"{command} --json"))["puzzles"]
    assert split_words(printed(command)) == puzzle["key"]


@pytest.mark.parametrize("command", ["solve cat cot", "mark cat cot"])
def test_a_solved_or_marked_ladder_pastes_back(command):
    assert split_words(printed(command)) == ["cat", "cot"]


@pytest.mark.parametrize("layout", [[], ["-layout"]])
def test_a_pdf_s_key_is_spelt_rightly_and_pastes_back(db, tmp_path, layout):
    pdf = tmp_path / "sheet.pdf"
    printed(f"worksheet dunst:fusse --lexicon de --level everyday --key -o {pdf}")
    command = [needs.program("pdftotext", package="poppler-utils"), *layout, "-f", "2", pdf, "-"]
    text = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    assert "KÜSST" in text
    assert split_words(text) == ["dunst", "kunst", "küsst", "küsse", "füße"]
