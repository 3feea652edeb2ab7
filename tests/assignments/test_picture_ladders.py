"""Picture ladders, from the form to the marks."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from classroom.answers.paper import enter_from_paper
from classroom.answers.pupil_board import board_with_help
from classroom.assignments import ladder_edits
from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.options import change_options
from classroom.display.pictures import picture_url
from classroom.jobs.runner import drain
from classroom.models import Assignment, Puzzle
from ladders.generate.clues import clue_for
from ladders.pictures import pictures_of
from tests.assignments.conftest import FORM, own, typed, url
from tests.factories import climb, make_assignment

PICTURES = pictures_of("en")
SUGGESTED = LadderRequest(length=3, steps=4)


@pytest.mark.parametrize("lexicon", ["en", "de", "fr"])
def test_she_reads_the_pictures_in_her_draft(browser, school_class, lexicon):
    form = FORM | {"kind": "picture", "count": 3, "lexicon": lexicon, "keep_accents": "on"}
    browser.post(f"/classes/{school_class.pk}/assignments/new/", form)
    drain()
    assignment = Assignment.objects.get()
    page = browser.get(url("assignment", assignment)).text
    puzzles = assignment.puzzles.all()
    assert [(each.status, each.clues) for each in puzzles] == [("ready", [""] * 4)] * 3
    for word in (word for each in puzzles for word in each.key):
        assert picture_url(pictures_of(lexicon)[word]) in page
    assert "Clue for" not in page


def test_a_swap_a_repair_and_own_ladders_keep_to_pictures(draft, teacher, pupils):
    assignment = draft(SUGGESTED, kind="picture", own_ladders=True)
    assert len({(each.start, each.end) for each in own(assignment)}) == len(pupils)
    first = assignment.puzzles.get(pupil=None)
    ladder_edits.swap(teacher, first)
    drain()
    swapped = Puzzle.objects.get(pk=first.pk).key
    assert swapped != first.key
    change_options(teacher, assignment, {"avoid": [swapped[2]]})
    drain()
    assert assignment.puzzles.filter(status="ready").count() == len(pupils) + 1
    for puzzle in assignment.puzzles.all():
        assert puzzle.par == 4
        assert set(puzzle.key) <= PICTURES.keys() - {swapped[2]}


def test_another_word_list_leaves_no_word_without_its_picture(draft, teacher, pupils):
    assignment = draft(SUGGESTED, kind="picture", own_ladders=True)
    # All are German words too, but not all have a picture there.
    assignment.puzzles.update(start="bus", end="box", key=["bus", "bug", "bog", "boy", "box"])
    assignment.puzzles.exclude(pupil=None).update(key=["bus", "bug", "bog", "boy", "bob"])
    change_options(teacher, assignment, {"lexicon": "de"})
    drain()
    assert assignment.puzzles.filter(status="ready").count() == len(pupils) + 1
    assert {w for each in assignment.puzzles.all() for w in each.key} <= pictures_of("de").keys()


def test_a_typed_word_without_a_picture_has_its_clue_or_is_spoken(draft, browser, pupil):
    assignment = draft(typed("cat sat zat hat"), kind="picture")
    puzzle = assignment.puzzles.get()
    assert (puzzle.status, puzzle.clues) == ("ready", [clue_for("sat"), "", ""])
    assert "No picture for: sat, zat." in browser.get(url("assignment", assignment)).text
    rungs = board_with_help(climb(puzzle, pupil), "none")["rungs"]
    assert ["picture" in rung for rung in rungs] == [True, False, False, True]
    assert rungs[2]["speak"] == "zat"


@pytest.mark.parametrize(
    ("help_level", "boxes"), [("none", "____"), ("box", "??__"), ("fill", "??ar")]
)
def test_help_shows_the_whole_run_that_changes(school_class, pupil, help_level, boxes):
    puzzle = make_assignment(school_class, [["car", "star"]], kind="picture").puzzles.get()
    rung = board_with_help(climb(puzzle, pupil), help_level)["rungs"][1]
    assert "".join(t["text"] or "_?"[t["changed"]] for t in rung["tiles"]) == boxes
    assert set(rung["offered"]) > set("star")
    assert "carried" not in rung


def test_each_word_earns_a_mark_on_screen_and_on_paper(school_class, pupil, classmate):
    key = ["hat", "cat", "coat", "goat"]
    puzzle = make_assignment(school_class, [key], kind="picture").puzzles.get()
    assert climb(puzzle, pupil, "kat", "cat", "coat", "goat").marks == 3
    assert enter_from_paper(puzzle, classmate, "cat cote goat").marks == 2


def test_the_api_makes_them_and_names_their_pictures(api, school_class):
    body = {"kind": "picture", "ladders": {"source": "suggest", "length": 3}}
    path = f"classes/{school_class.pk}/assignments/"
    made = api("post", path, body, expect=201)
    (ladder,) = api("get", f"assignments/{made['id']}/puzzles/")["results"]
    assert ladder["pictures"] == {word: picture_url(PICTURES[word]) for word in ladder["key"]}
    between = {"source": "words", "start": "cat", "end": "dog"}
    assert "or typed" in str(api("post", path, body | {"ladders": between}, expect=400))


def test_the_command_suggests_them():
    out = StringIO()
    call_command("suggest", "--pictures", "--lexicon=de", "--json", stdout=out)
    (puzzle,) = json.loads(out.getvalue())["puzzles"]
    assert puzzle["pictures"] == [pictures_of("de")[word] for word in puzzle["key"]]
    with pytest.raises(CommandError, match="does not go with"):
        call_command("suggest", "--pictures", "--clues")
