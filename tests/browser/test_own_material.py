"""A teacher's own sequence and her own book's ladders, from her form to the pupil's board."""

import pytest
from playwright.sync_api import expect

from classroom.models import Assignment, PhonicsSequence
from tests.browser.accessibility import assert_accessible
from tests.browser.climbing import enter, expect_ladder, press
from tests.browser.test_board import VOICES
from tests.browser.test_reading import assign, board_of, printed
from tests.factories import make_assignment


@pytest.fixture
def page(pango, open_page, worker, teacher, pupil):
    page = open_page(teacher)
    page.goto(f"/classes/{pupil.school_class_id}/assignments/new/")
    page.get_by_label("Phonics chains").check()
    return page


def test_her_sequence_gives_chains_to_spell_and_to_read(page, open_page, pupil):
    new_assignment = page.url
    page.get_by_role("link", name="Save a sequence of your own").click()
    page.get_by_label("Name").fill("Our order")
    page.get_by_label("Lessons").fill("Autumn term\nWeek 1: s a t p i n\nWeek 2: m d g o c")
    press(page, "Save")
    page.get_by_label("Lessons").fill("Week 1: s a t p i n\nWeek 2: m d g o c\nWeek 3: u")
    press(page, "Save")
    expect(page.locator(".lessons li").last).to_have_text("3: u")
    assert_accessible(page)
    sequence = page.url

    page.goto(new_assignment)
    page.get_by_label("Phonics chains").check()
    page.get_by_label("Scheme", exact=True).select_option(label="Our order")
    page.get_by_label("Lesson", exact=True).locator("visible=true").select_option(label="3: u")
    expect(page.get_by_label("Today’s grapheme")).to_contain_text("As in the lesson: u")
    page.get_by_label("Type a ladder").check()  # not every drawn word has two that sound like it
    page.get_by_label("The ladder, from start to end").fill("cut cup cap")
    page.get_by_text("Length, aim and more").click()
    page.get_by_label("Every second word is read").check()
    puzzle = assign(page)
    expect(page.locator(".summary")).to_contain_text("Our order")

    board = board_of(open_page, pupil)
    board.add_init_script(VOICES % "true")
    board.reload()
    enter(board, puzzle.key[1])
    for number in (1, 2, 3):
        press(board, f"Spoken word {number}")
    said = board.evaluate("said")[-3:]
    press(board, f"Spoken word {said.index(puzzle.key[2]) + 1}")
    press(board, "Enter")
    expect(board.locator("#result")).to_contain_text("2 / 2")

    page.goto(sequence)
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Delete")
    expect(page.get_by_text("The sequence is deleted.")).to_be_visible()
    assert not PhonicsSequence.objects.exists()
    assert "u" in Assignment.objects.get().graphemes


def test_a_chain_from_her_book_is_kept_answered_and_printed(page, open_page, pupil):
    page.get_by_label("Type a ladder").check()
    ladder = page.get_by_label("The ladder, from start to end")
    ladder.fill("ship → shit")
    press(page, "Find ladders")
    expect(page.get_by_role("alert")).to_contain_text("is a blocked word")
    ladder.fill("1. sat → Sam → sat → plain → plane")
    press(page, "Find ladders")
    expect(page.get_by_text("“plain” and “plane” sound the same.")).to_be_visible()
    page.get_by_text("Correct the sound boxes").click()
    page.get_by_label("plain", exact=True).fill("pl ai n")
    assert_accessible(page)
    press(page, "Save the boxes")
    expect(page.locator(".ladders .tile", has_text="pl")).to_have_count(1)
    press(page, "Assign")
    expect(page.get_by_role("heading", name="Assigned. What next?")).to_be_visible()

    board = board_of(open_page, pupil)
    enter(board, "sam", "sat")
    for tile in ("pl", "ai", "n"):
        press(board.get_by_role("group", name="Sound tiles"), tile)
    press(board, "Enter")
    enter(board, "plane")
    expect(board.locator("#result")).to_contain_text("4 / 4")
    _sheet, script = printed(page)
    assert "pl·ai·n" in script
    page.goto(f"/assignments/{Assignment.objects.get().pk}/answers/")
    expect(page.get_by_role("row", name=pupil.first_name)).to_contain_text("Sam")


def test_a_test_does_not_let_her_copy_from_the_word_to_read(open_page, pupil):
    chain = ["cat", "cap", "can", "man"]
    options = {"mode": "test", "reading_steps": True, "graphemes": list("catpnm")}
    make_assignment(pupil.school_class, [chain], kind="phonics", **options)
    board = board_of(open_page, pupil)
    enter(board, "map")
    expect(board.get_by_text("Change “p” to “n”.")).to_be_visible()
    enter(board, "can", "man")
    expect_ladder(board, "cat", "map", "can", "man")
    expect(board.locator(".rung button .unseen")).to_have_text(["can", "man"])
