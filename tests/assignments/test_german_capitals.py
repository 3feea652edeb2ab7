"""German nouns have their capital wherever they are read, and nowhere else."""

import html
import json
import re
import subprocess
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from classroom.answers.pupil_board import board_of
from classroom.assignments import ladder_edits, lifecycle
from classroom.assignments.keys import key_notes
from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.spelling_sets import ladder_under, plan_set
from classroom.display.special_steps import special_notes
from classroom.display.tiles import as_written
from classroom.jobs.runner import drain
from classroom.kinds import CLUE
from classroom.kinds.spelling import kept_letters
from classroom.printing.forms import AssignmentPrintForm
from classroom.printing.free_sheets import as_text
from classroom.printing.giveaways import giveaway_notes
from classroom.printing.markup import to_markup
from classroom.printing.orders import Order
from classroom.printing.renderer import render_pdf
from classroom.printing.sheets import printed_ladder
from ladders import Rules, lexicon_from_words, load_lexicon, spelling_rules
from ladders.reading import named_change
from tests import needs
from tests.assignments.conftest import between, own, typed, url
from tests.factories import client_for, climb, make_assignment, make_class

GERMAN = Rules(load_lexicon("de"))


@pytest.fixture
def school_class(teacher):
    return make_class(teacher, language="de", lexicon="de")


def read(response):
    """The text of a page and its labels, with each word's tiles run together."""
    assert response.status_code == 200
    page = re.sub(r"<(script|style)\b.*?</\1>", " ", response.text, flags=re.S)
    page = re.sub(r'<span class="tile[^>]*>([^<]*)</span>', r"\1", page)
    labels = re.findall(r'(?:aria-label|data-confirm)="([^"]*)"', page)
    return html.unescape(" ".join([re.sub("<[^>]*>", " ", page), *labels]))


def on_tiles(rung):
    return "".join(tile["text"] or "_" for tile in rung["tiles"])


def read_board(board):
    rungs = [*board["rungs"], board["goal"], *(board["key"] or [])]
    verdict = board["verdict"]["text"] if board["verdict"] else ""
    return " ".join([verdict, *(on_tiles(rung) for rung in rungs if rung)])


def read_pdf(assignment):
    options = AssignmentPrintForm(None, assignment).defaults()
    pdf = render_pdf(to_markup(Order.for_assignment(assignment, options, "").printout()))
    program = needs.program("pdftotext", package="poppler-utils")
    text = subprocess.run(
        [program, "-layout", "-", "-"], input=pdf.content, capture_output=True, check=True
    ).stdout.decode()
    return re.sub(r"(?<=\b\w) +(?=\w\b)", "", text)  # a letter in each box


def command(*arguments):
    output = StringIO()
    call_command(*arguments, "--lexicon", "de", stdout=output)
    return output.getvalue()


def shown(puzzle):
    puzzle.refresh_from_db()
    rules = as_written(puzzle.assignment.display_rules, puzzle)
    return " ".join(map(rules.shown, puzzle.key)).strip()


def test_a_german_class_reads_hund_with_its_capital(
    draft, teacher, school_class, pupil, classmate, browser, pango
):
    child, texts = client_for(pupil), {}
    ladders = {
        "carroll": draft(between("hund", "wald"), lexicon="de", key_release="now"),
        "clue": draft(typed("hund hand wand wald"), lexicon="de", kind="clue"),
        "spelling": draft(LadderRequest("spelling", words=["hund"]), lexicon="de", kind="spelling"),
    }
    for kind, assignment in ladders.items():
        puzzle = assignment.puzzles.get()
        if kind == "clue":
            clues = {puzzle.pk: dict.fromkeys(puzzle.key, "Rate mal")}
            ladder_edits.write_clues(teacher, assignment, clues)
        texts[f"{kind} draft"] = read(browser.get(url("assignment", assignment)))
        lifecycle.assign(teacher, assignment)
        drain()
        texts[f"{kind} pdf"] = read_pdf(assignment)
        if kind != "spelling":
            texts[f"{kind} my work"] = read(child.get(reverse("my-work")))
            texts[f"{kind} paper"] = read(browser.get(url("assignment-paper", assignment)))
        if kind == "carroll":
            texts["task"] = read(child.get(url("my-ladder", assignment, 1)))
        climb(puzzle, classmate, *puzzle.key[1:])
        slips = [move for word in puzzle.key[1:] for move in (puzzle.start or "und", word)]
        submission = climb(puzzle, pupil, *slips)
        texts[f"{kind} board"] = read_board(board_of(submission, pupil))
        texts[f"{kind} answer"] = read(browser.get(url("submission", submission)))
        texts[f"{kind} answers"] = read(browser.get(url("assignment-answers", assignment)))
    texts["projector"] = read(browser.get(url("assignment-projector", ladders["carroll"])))
    for name in ("class", "class-report", "class-gradebook"):
        texts[name] = read(browser.get(url(name, school_class)))
    asked = {"lexicon": "de", "start": "hund", "end": "wald", "word": "hund"}
    for name in ("solver", "explore", "play-challenge", "check-ladder"):
        texts[name] = read(child.post(reverse(name), asked | {"ladder": "Hund Hand"}))
    texts["worksheet"] = read(browser.get(reverse("worksheet"), asked))
    game = child.post(
        "/api/v1/play/games/", asked | {"mode": "challenge"}, content_type="application/json"
    ).json()
    texts["game"] = f"{game['task']} {read_board(game['board'])}"
    texts["solve"] = command("solve", "hund", "wald")
    texts["mark"] = command("mark", *texts["solve"].splitlines()[1].split())
    texts["suggest"] = command("suggest", "--spelling", "hund")

    assert [name for name, text in texts.items() if "Hund" not in text] == []
    assert [name for name, text in texts.items() if re.search(r"\bhund\b", text)] == []
    assert "Right." in texts["mark"]
    assert game["start"] == game["board"]["rungs"][0]["word"] == "hund"
    assert json.loads(command("solve", "Hund", "Wald", "--json"))["ladders"][0][0] == "hund"


def test_an_own_list_has_capitals_and_english_has_none():
    assert Rules(lexicon_from_words(["hund"], "de")).shown("hund") == "Hund"
    assert Rules(load_lexicon("en")).shown("hand") == "hand"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("eisen essen", "Eisen essen"),
        ("Eisen Essen messen", "Eisen Essen messen"),
        ("Eisen essen", "Eisen essen"),
        ("Hund hand", "Hund Hand"),
        ("Laufen kaufen", "Laufen kaufen"),
        ("Haus Maus Raus", "Haus Maus raus"),
    ],
)
def test_her_case_settles_only_a_word_that_can_be_both(draft, written, expected):
    assert shown(draft(typed(written), lexicon="de").puzzles.get()) == expected


def test_a_noun_is_no_name(draft):
    puzzle = draft(typed("Hund Hand Hanf Hans Haus"), lexicon="de", level="early").puzzles.get()
    rules = as_written(Rules(GERMAN.lexicon, level="early"), puzzle)
    notes = key_notes(rules, puzzle.key, typed=True).unusual
    assert notes == ["Shown with a capital: Hans", "Above the level: Hanf"]
    assert special_notes(rules, puzzle.key, any_route=True) == {3: "You may use “Hans”."}


def test_retyping_the_key_changes_a_case_and_keeps_the_clues(draft, teacher):
    assignment = draft(typed("eisen essen"), lexicon="de", kind="clue")
    puzzle = assignment.puzzles.get()
    ladder_edits.write_clues(teacher, assignment, {puzzle.pk: {"essen": "Was du mit Brot tust"}})
    ladder_edits.choose_key(teacher, puzzle, ["Eisen", "essen"])
    assert (shown(puzzle), puzzle.clues) == ("Eisen essen", ["Was du mit Brot tust"])


def test_ends_that_she_leaves_out_do_not_make_her_nouns_small(draft, teacher):
    puzzle = draft(between("hund", "wald"), lexicon="de").puzzles.get()
    ladder_edits.choose_key(teacher, puzzle, ["hand", "wand"])
    assert shown(puzzle) == "Hund Hand Wand Wald"


def test_own_ladders_keep_the_capitals_of_words_that_she_did_not_type(draft, teacher, pupils):
    assignment = draft(typed("Hund Hand Wand Wald"), lexicon="de", own_ladders=True)
    ladder_edits.choose_key(teacher, assignment.puzzles.get(pupil=None), ["Hand", "Wand"])
    drain()
    assert len(own(assignment)) == len(pupils)
    for puzzle in own(assignment):
        assert shown(puzzle) == " ".join(map(GERMAN.shown, puzzle.key))


@pytest.mark.parametrize(
    ("words", "expected"),
    [("essen Laufen Hund", "essen Laufen Hund"), ("essen laufen haus", "essen laufen Haus")],
)
def test_a_spelling_list_keeps_her_capitals(draft, words, expected):
    request = LadderRequest("spelling", words=words.split(), steps=3, seed=1)
    puzzles = draft(request, lexicon="de", kind="spelling").puzzles.all()
    assert set(expected.split()) <= set(" ".join(map(shown, puzzles)).split())


def test_her_capitals_survive_the_worksheet_form():
    rules = spelling_rules(GERMAN)
    ladders = plan_set(rules, ["essen", "Laufen", "Hund"], steps=3, seed=1, room=9).ladders
    for ladder in ladders:
        words = as_text(ladder).split()
        hers = [word[1:] for word in words if word.startswith("*")]
        assert set(hers) <= {"essen", "Laufen", "Hund"}
        again = ladder_under(rules, [word.removeprefix("*") for word in words], hers)
        assert (again.key, again.names) == (ladder.key, ladder.names)
    assert len(ladders) > 1


def test_a_half_filled_rung_has_the_case_of_its_own_word():
    rules = spelling_rules(GERMAN)
    rows = kept_letters(rules, ["kalt", "kalb", "kalte"], fill=True)
    assert rows == [["K", "a", "l", ""], ["k", "a", "l", "", ""]]
    assert named_change(["H", "u", "t"], ["h", "a", "t"])[:2] == ("u", "a")


def test_a_sheet_still_warns_of_a_noun_that_its_clue_gives_away():
    ladder = printed_ladder(CLUE, GERMAN, ["hund", "hand", "wand"], clues=["Deine Hand", "Mauer"])
    assert [note.params for note in giveaway_notes([[ladder]])] == [{"words": "Hand"}]


def test_a_capital_tells_nothing_during_a_test(school_class, pupil):
    key = ["hund", "hand", "wand", "wald"]
    puzzle = make_assignment(school_class, [key], lexicon="de", mode="test").puzzles.get()
    assert read_board(board_of(climb(puzzle, pupil, "hand"), pupil)).split() == [
        "Hund",
        "hand",
        "Wald",
    ]
    assert "Hand" in read_board(board_of(climb(puzzle, pupil, "<hand_in>"), pupil))


def test_only_the_pages_offer_german_sheets_in_small_letters(school_class, api, monkeypatch):
    assignment = make_assignment(school_class, [["hund", "hand", "wand"]], lexicon="de")
    assert not AssignmentPrintForm(None, assignment).defaults()["capitals"]
    ordered, order = [], Order.for_assignment

    def note(assignment, options, site_url):
        ordered.append(options["capitals"])
        return order(assignment, options, site_url)

    monkeypatch.setattr(Order, "for_assignment", note)
    api("post", f"assignments/{assignment.pk}/print/", {}, expect=202)
    assert ordered[0] is True


@pytest.mark.parametrize(("folds", "warned"), [(False, []), (True, [{"words": "hält"}])])
def test_halt_gives_away_haelt_only_where_accents_are_ignored(folds, warned):
    rules = Rules(GERMAN.lexicon, fold_diacritics=folds)
    ladder = printed_ladder(CLUE, rules, ["holt", "hält"], clues=["Stoppt"], hide_end=True)
    beside = printed_ladder(CLUE, rules, ["halt", "kalt"], clues=["Wie Eis"])
    assert [note.params for note in giveaway_notes([[ladder, beside]])] == warned
