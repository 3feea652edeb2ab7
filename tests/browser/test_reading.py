"""Clue ladders, phonics chains and spelling words: each assigned, answered and printed."""

import re

import pytest
from playwright.sync_api import expect

from classroom.assignments.rules import rules_of
from classroom.models import Assignment
from tests.browser.climbing import enter, press
from tests.browser.conftest import TABLET
from tests.printing.reading import texts


@pytest.fixture
def teachers_page(pango, open_page, worker, teacher, pupil):
    page = open_page(teacher)
    page.goto(f"/classes/{pupil.school_class_id}/assignments/new/")
    return page


def assign(page):
    press(page, "Find ladders")
    expect(page.locator(".ladders > li").first).to_contain_text("→")
    press(page, "Assign")
    expect(page.get_by_role("heading", name="Assigned. What next?")).to_be_visible()
    return Assignment.objects.get().puzzles.first()


def board_of(open_page, pupil):
    page = open_page(pupil, viewport=TABLET)
    page.goto("/my/")
    page.get_by_role("link", name="Start").click()
    return page


def expect_full_marks(board, puzzle):
    full = len(puzzle.start + puzzle.end) if puzzle.assignment.kind == "carroll" else puzzle.par
    expect(board.locator("#result")).to_contain_text(f"{full} / {full}")


def printed(page):
    """The pupil's first sheet and the teacher's last, in lower case and without spaces."""
    page.get_by_role("navigation", name="Assignment").get_by_role("link", name="Print").click()
    press(page, "Make the PDF")
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("link", name="Download the PDF").click(timeout=120_000)
    sheet, *rest = map(squeezed, texts(download.value.path().read_bytes()))
    return sheet, "".join(rest)


def squeezed(text):
    return "".join(text.lower().split())


def test_a_clue_ladder(teachers_page, open_page, pupil):
    teachers_page.get_by_label("Clue ladders").check()
    teachers_page.get_by_label("Hide the end word").check()
    puzzle = assign(teachers_page)
    board = board_of(open_page, pupil)
    for word, clue in zip(puzzle.key[1:], puzzle.clues, strict=True):
        expect(board.locator("#entry-clue")).to_have_text(clue)
        enter(board, word)
    expect_full_marks(board, puzzle)
    sheet, key = printed(teachers_page)
    assert all(squeezed(clue) in sheet for clue in puzzle.clues)
    assert all(word in key for word in puzzle.key)


def test_a_phonics_chain(teachers_page, open_page, pupil):
    teachers_page.get_by_label("Phonics chains").check()
    teachers_page.get_by_label("Taught so far", exact=True).select_option("mdgock")
    puzzle = assign(teachers_page)
    board = board_of(open_page, pupil)
    for word in puzzle.key[1:]:
        for grapheme in rules_of(puzzle.assignment).boxes(word):
            press(board.get_by_role("group", name="Sound tiles"), grapheme)
        press(board, "Enter")
    expect_full_marks(board, puzzle)
    sheet, script = printed(teachers_page)
    assert puzzle.start in sheet
    assert "dictation" in script
    assert all(word in script for word in puzzle.key)


def test_spelling_words(teachers_page, open_page, pupil):
    teachers_page.get_by_label("Spelling ladders").check()
    teachers_page.get_by_label("Built-in list").select_option("years-3-4")
    expect(teachers_page.get_by_label("This week's words")).to_have_value(re.compile("^accident, "))
    teachers_page.get_by_label("This week's words").fill("address, February, don’t")
    puzzle = assign(teachers_page)
    board = board_of(open_page, pupil)
    first, *others = puzzle.key[1:]
    expect(board.locator("#entry .tile")).to_have_count(len(first))
    standing = board.locator("#entry .tile").all_text_contents()
    board.get_by_label("Your next word").fill("z" * (len(first) - 1))  # a letter short
    expect(board.locator("#entry .tile")).to_have_text([*"z" * (len(first) - 1), ""])
    enter(board, "".join(new for new, kept in zip(first, standing, strict=True) if not kept))
    for word in others:  # straight through the letters that stand
        enter(board, word)
    expect_full_marks(board, puzzle)

    board.get_by_role("link", name="Next ladder").click()
    enter(board, "febuary")
    expect(board.locator("#verdict")).to_contain_text("not how this word is spelt")
    enter(board, "february")
    expect(board.get_by_text("Your teacher will say the word.")).to_be_visible()
    board.context.set_offline(True)
    press(board, "Letters on the screen")
    for key in "don't":
        press(board.get_by_role("group", name="Letters"), key)
    press(board, "Enter")
    board.context.set_offline(False)
    expect(board.locator("#result")).to_contain_text("2 / 2")

    sheet, key = printed(teachers_page)
    assert puzzle.start in sheet
    assert all(word in key and word not in sheet for word in ("february", "don't"))
    teachers_page.goto(f"/assignments/{puzzle.assignment_id}/answers/")
    expect(teachers_page.locator(".missed")).to_contain_text("febuary")

    teachers_page.goto(f"/classes/{pupil.school_class_id}/assignments/new/")
    teachers_page.get_by_label("Spelling ladders").check()
    teachers_page.get_by_label("This week's words").fill("caught")
    press(teachers_page, "Find ladders")
    expect(teachers_page.locator("#returning")).to_contain_text("February")
