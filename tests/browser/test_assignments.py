"""A teacher makes each kind of assignment in a real browser."""

from time import monotonic

import pytest
from playwright.sync_api import expect

from classroom.models import Assignment, Clue
from tests.browser.accessibility import assert_accessible
from tests.browser.climbing import press
from tests.browser.conftest import TABLET
from tests.factories import make_class, make_pupil, make_teacher


@pytest.fixture
def page(open_page, worker):
    teacher = make_teacher("Rivera")
    school_class = make_class(teacher, time_zone="Europe/London")
    make_pupil(school_class)
    make_pupil(school_class, "Ben", "Larsen")
    page = open_page(teacher)
    page.goto(f"/classes/{school_class.pk}/")
    page.get_by_role("link", name="New assignment").click()
    return page


def assign(page):
    press(page, "Assign")
    expect(page.get_by_role("heading", name="Assigned. What next?")).to_be_visible()
    return Assignment.objects.latest("pk")


def test_two_clicks_give_the_class_three_ladders(page):
    expect(page.get_by_label("Start word")).to_be_hidden()
    assert_accessible(page)
    press(page, "Find ladders")
    expect(page.get_by_text("Par 4")).to_have_count(3)
    assignment = assign(page)
    expect(page.get_by_text(assignment.school_class.code)).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Robins").click()
    expect(page.get_by_role("row", name=assignment.title)).to_contain_text("0 of 2")
    assert_accessible(page)


def test_two_typed_words_get_a_key_that_she_can_replace(page):
    page.set_viewport_size(TABLET)
    page.get_by_label("Two words").check()
    page.get_by_label("Start word").fill("Cold")
    page.get_by_label("End word", exact=True).fill("WARM")
    page.get_by_text("Practice or test").click()
    page.get_by_label("Mode").select_option("test")
    press(page, "Find ladders")
    expect(page.get_by_text("4 shortest ladders")).to_be_visible()
    page.get_by_text("Choose another key").click()
    page.get_by_label("Type your own key").fill("cold card warm")
    press(page, "Check and use")
    expect(page.get_by_text("“cold” to “card” changes more than one letter.")).to_be_visible()
    assert_accessible(page)
    page.get_by_text("Choose another key").click()
    page.get_by_label("Type your own key").fill("cold bold bald ball wall walk balk bark barn warn")
    press(page, "Check and use")
    expect(page.get_by_text("The key is longer than the shortest")).to_be_visible()
    assignment = assign(page)
    assert (assignment.puzzles.get().par, assignment.hints) == (10, False)


def test_a_rewritten_clue_is_saved_by_whichever_button_comes_next(page):
    page.get_by_label("Clue ladders").check()
    page.get_by_label("Hide the end word").check()
    press(page, "Find ladders")
    page.get_by_label("Clue for").first.fill("Mein eigener Hinweis")
    assert_accessible(page)
    page.get_by_text("Add ladders").click()
    press(page, "Add")
    expect(page.get_by_text("Par 4")).to_have_count(4)
    assignment = assign(page)
    puzzle = assignment.puzzles.first()
    assert assignment.hide_end
    assert puzzle.clues[0] == Clue.objects.get(word=puzzle.key[1]).text == "Mein eigener Hinweis"


def test_german_clue_ladders_keep_accents_and_wait_for_her_clues(page):
    page.get_by_label("Clue ladders").check()
    page.get_by_label("Type a ladder").check()
    page.get_by_label("The ladder, from start to end").fill("wurde würde")
    page.get_by_text("Word list, words to avoid").click()
    page.get_by_label("Word list").select_option("de")
    press(page, "Find ladders")
    expect(page.get_by_text("Needs clues")).to_be_visible()
    press(page, "Assign")
    expect(page.locator(".notice.error")).to_contain_text("Ladder 1 still lacks a clue.")
    page.get_by_label("Clue for “würde”").fill("Menschenwürde")
    page.keyboard.press("Enter")
    expect(page.get_by_text("This clue gives “würde” away.")).to_be_visible()
    page.get_by_label("Clue for “würde”").fill("Ich ___ gern fliegen.")
    assert assign(page).puzzles.get().clues == ["Ich ___ gern fliegen."]


def test_phonics_chains_use_the_stage_and_the_graphemes_ticked_beyond_it(page):
    page.get_by_label("Phonics chains").check()
    expect(page.get_by_label("Carroll’s classics")).to_be_hidden()
    page.get_by_label("Taught so far", exact=True).select_option("mdgock")
    page.get_by_text("Tick single graphemes").click()
    page.get_by_label("sh (ship)", exact=True).check()
    page.get_by_text("Length, aim and more").click()
    page.get_by_label("Change", exact=True).select_option("first")
    page.get_by_label("Steps").locator("visible=true").select_option("3")
    assert_accessible(page)
    press(page, "Find ladders")
    expect(page.get_by_text("Par 3")).to_have_count(3)
    assignment = assign(page)
    assert assignment.graphemes == [*"satpinmdgock", "sh"]
    assert all(len({word[-2:] for word in p.key}) == 1 for p in assignment.puzzles.all())


def test_the_graphemes_follow_the_lesson_and_the_next_is_one_key_away(page):
    new_assignment = page.url
    page.get_by_label("Phonics chains").check()
    page.get_by_label("Scheme", exact=True).select_option("ufli")
    page.get_by_label("Lesson", exact=True).locator("visible=true").select_option("ufli-44")
    expect(page.get_by_label("Today’s grapheme").locator("[value=sh]")).to_have_count(0)
    press(page, "Find ladders")
    page.goto(new_assignment)
    page.get_by_label("Phonics chains").check()
    page.get_by_role("button", name="Next lesson").press("Enter")
    expect(page.locator("[data-taught]")).to_contain_text("zz sh")
    expect(page.get_by_label("Today’s grapheme")).to_contain_text("As in the lesson: sh")
    press(page, "Find ladders")
    expect(page.get_by_text("Par 5")).to_have_count(3)
    assert assign(page).lesson == "ufli-45"


def test_a_slip_among_her_spelling_words_is_named(page):
    page.locator("[name=kind][value=spelling]").check()
    page.get_by_label("This week's words").fill("1. rain\n2. sail\n3. because\n4. freind")
    press(page, "Find ladders")
    expect(page.get_by_text("Check your spelling of: freind")).to_be_visible()
    words = {word for puzzle in assign(page).puzzles.all() for word in puzzle.key}
    assert {"rain", "sail"} <= words


def test_an_impossible_request_offers_the_nearest(page):
    page.get_by_label("Difficulty").select_option("custom")
    page.get_by_label("Letters", exact=True).select_option("2")
    page.get_by_label("Steps").locator("visible=true").select_option("15")
    press(page, "Find ladders")
    page.get_by_role("button", name="Take").click()
    expect(page.locator(".ladders > li").first).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_pasted_word_list_reports_what_was_left_out_and_can_be_assigned(page):
    page.goto("/word-lists/")
    page.get_by_label("Name").fill("Short vowels")
    page.get_by_label("Paste the words").fill("cat\ncot\ndot\ndog\nice cream\nb4")
    assert_accessible(page)
    press(page, "Add the list")
    expect(page.get_by_text("“ice cream” is more than one word.")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Use it in an assignment").click()
    page.get_by_label("Two words").check()
    page.get_by_label("Start word").fill("cat")
    page.get_by_label("End word", exact=True).fill("dog")
    press(page, "Find ladders")
    expect(page.get_by_text("1 shortest ladder")).to_be_visible()
    assert assign(page).word_list.name == "Short vowels"


def test_a_typed_clue_survives_a_link_and_leaving_the_page(page):
    page.get_by_label("Clue ladders").check()
    press(page, "Find ladders")
    page.get_by_label("Clue for").first.fill("By a link")
    page.get_by_role("link", name="Change options").click()
    page.get_by_role("link", name="Cancel").click()
    expect(page.get_by_label("Clue for").first).to_have_value("By a link")
    page.get_by_label("Clue for").last.fill("By leaving")
    page.goto("/word-lists/")
    deadline = monotonic() + 30  # the browser sends it behind the next page's back
    while Clue.objects.count() < 2 and monotonic() < deadline:
        page.wait_for_timeout(100)
    assert {clue.text for clue in Clue.objects.all()} == {"By a link", "By leaving"}
