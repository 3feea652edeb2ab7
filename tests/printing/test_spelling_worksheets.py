"""Spelling sheets that belong to no class: on the Worksheet page, in the API and by command."""

import pytest
from django.core.management import CommandError, call_command

from classroom.management.commands import worksheet as command
from classroom.models import Job
from classroom.printing.renderer import render_pdf
from ladders.generate.clues import clue_for
from tests.factories import client_for
from tests.printing.test_worksheet_kinds import Page, words

pytestmark = pytest.mark.django_db
HERS = ["address", "caught", "February", "don't"]


def page_of(spelling, query="kind=spelling"):
    return Page(query).send(spelling=spelling, again="replace")


def clues_in(ladders):
    return {rung["word"]: rung["clue"] for ladder in ladders for rung in ladder["rungs"][1:]}


def test_the_page_opens_with_a_sheet_and_asks_nothing_about_pupils():
    page = Page("kind=spelling")
    assert "missed_words_return" not in page.response.text
    assert set(page.fields({})["spelling"][0].split(", ")) <= clues_in(page.printed()).keys()


def test_a_german_sheet_opens_with_a_built_in_list_and_takes_her_words():
    page = Page("kind=spelling&lexicon=de")
    assert page.keys and not page.response.context["picker"].errors
    page.send(spelling="Zeitung, fliegen", again="replace")
    assert {"zeitung", "fliegen"} <= set(map(str.lower, clues_in(page.printed())))


def test_each_of_her_words_is_asked_for_and_none_is_on_the_pupils_page():
    page = page_of(", ".join(HERS))
    assert "2 words are in no ladder" in page.response.text
    assert not any(word in page.preview(key=[]) for word in ("February", "don&#x27;t", "don't"))
    shown = page.keys
    ladders = page.printed({"clue  don't don't": "Short for do not."})
    assert list(map(words, ladders)) == shown and shown[-1] == ["", "February", "don't"]
    assert clues_in(ladders)["caught"] == clue_for("caught")
    assert clues_in(ladders)["don't"] == "Short for do not."


def test_any_week_of_a_long_list_can_be_chosen():
    page = Page("kind=spelling").send(spelling="", spelling_list="years-3-4-11", again="replace")
    asked = clues_in(page.printed())
    assert "women" in asked and "accident" not in asked


def test_a_word_to_avoid_changes_the_ladder_but_takes_none_of_hers():
    page = page_of("caught")
    (old,) = page.keys
    (new,) = page.send(avoid=old[0]).keys
    assert old[0] not in new and "caught" in new[1:]
    assert "caught" in page.send(avoid="caught").keys[0][1:]
    assert page.send(avoid="").keys == [old]


def test_a_slip_is_named_and_a_blocked_word_is_left_out():
    page = page_of("caught, neccessary, shit")
    assert "Check your spelling of: neccessary." in page.response.text
    assert [each["word"] for each in page.response.context["unused"]] == ["shit"]
    assert "shit" not in clues_in(page.printed())


@pytest.mark.parametrize("key", ["*shit", "shit *ship", "* *", "cat cot", "= cat cot", "<b> *cat"])
def test_a_key_that_the_page_did_not_write_prints_nothing_unfit(key):
    preview = page_of("caught").preview(keys=[key])
    assert "shit" not in preview and "<b>" not in preview


def test_the_api(teacher):
    def order(**given):
        client, body = client_for(teacher), {"kind": "spelling", **given}
        return client.post("/api/v1/worksheets/", body, content_type="application/json")

    find = {"source": "spelling", "words": HERS}
    assert order(find=find, clues={"february": "The short month."}).status_code == 202
    (sheet,) = Job.objects.get().payload["worksheet"]["sheets"]
    clues = clues_in(sheet["ladders"])
    assert set(HERS) <= clues.keys() and clues["February"] == "The short month."
    assert order(ladders=[{"start": "cold", "end": "warm"}]).status_code == 400
    assert "shit" in order(find=find | {"words": ["ship", "shit"]}).json()["detail"]


def test_the_command(pango, tmp_path, monkeypatch, capsys):
    made = []
    monkeypatch.setattr(command, "render_pdf", lambda page: made.append(page) or render_pdf(page))
    output = tmp_path / "sheet.pdf"
    call_command("worksheet", "--spelling", "caught,February,neccessary", "--key", "-o", output)
    assert output.read_bytes().startswith(b"%PDF")
    assert all(text in str(made[0]) for text in ("Hear and spell", "February", "caught"))
    assert "check the spelling: neccessary" in capsys.readouterr().err


@pytest.mark.parametrize(
    "arguments",
    [
        ["--spelling", "12"],
        ["--spelling", "caught", "cold:warm"],
        ["--spelling", "caught", "--length", "4"],
        ["--spelling-list", "none"],
    ],
)
def test_the_command_refuses(arguments, tmp_path):
    with pytest.raises(CommandError) as refusal:
        call_command("worksheet", *arguments, "-o", tmp_path / "sheet.pdf")
    assert refusal.value.returncode == 2
