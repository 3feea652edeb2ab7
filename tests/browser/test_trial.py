"""Try as a pupil."""

import pytest
from playwright.sync_api import expect

from classroom.models import Entry, Puzzle, Submission
from tests.browser.climbing import enter, expect_ladder, press
from tests.factories import make_assignment, make_class, make_teacher


@pytest.fixture
def teacher(transactional_db):
    return make_teacher("Rivera")


def test_she_climbs_a_draft_in_her_classs_language_and_nothing_is_kept(open_page, teacher):
    assignment = make_assignment(make_class(teacher, language="de"), assigned_at=None)
    page = open_page(teacher)
    page.goto(assignment.get_absolute_url())
    page.get_by_role("link", name="Try as a pupil").click()
    expect_ladder(page, "cold")
    field = page.locator("#entry input")
    page.context.set_offline(True)
    field.fill("cord")
    field.press("Enter")
    expect(page.locator("#offline-note")).to_be_visible()
    assert page.evaluate("Object.keys(localStorage).filter((key) => /outbox/.test(key))") == []
    page.context.set_offline(False)
    expect(page.locator("#verdict")).to_contain_text("passt")
    for word in ("card", "ward", "warm"):
        field.fill(word)
        field.press("Enter")
    expect(page.locator("#result")).to_contain_text("Schritte")
    page.get_by_role("link", name="Back to the assignment").first.click()
    expect(page.get_by_role("button", name="Swap for another")).to_be_visible()
    assert not Submission.objects.exists() and not Entry.objects.exists()


def test_a_test_is_marked_at_hand_in_and_an_edit_starts_it_again(open_page, teacher):
    puzzle = make_assignment(make_class(teacher), mode="test").puzzles.get()
    page = open_page(teacher)
    page.goto(f"/puzzles/{puzzle.pk}/try/")
    enter(page, "cxld")
    expect_ladder(page, "cold", "cxld")
    Puzzle.objects.update(start="cat", end="dog", key=["cat", "cot", "dot", "dog"])
    enter(page, "cord")
    expect_ladder(page, "cat")
    enter(page, "cot", "cog", "dog")
    expect_ladder(page, "cat", "cot", "cog", "dog")
    press(page, "Hand in")
    expect(page.locator("#result")).to_contain_text("Right on par")


@pytest.mark.parametrize("kind", ["clue", "phonics", "spelling"])
def test_set_words_get_their_own_board(open_page, teacher, kind):
    options = {"graphemes": list("catodg")} if kind == "phonics" else {}
    keys, clues = [["cat", "cot", "dot"]], ["A baby's bed", "A spot"]
    assignment = make_assignment(make_class(teacher), keys, clues, kind=kind, **options)
    page = open_page(teacher)
    page.goto(f"/puzzles/{assignment.puzzles.get().pk}/try/")
    expect(page.locator("#board")).to_have_attribute("data-set-words", "")
    page.locator("[data-action=hint]").click()
    expect(page.locator(".rung .word .unseen").nth(1)).to_have_text("cot")
