"""Building a ladder from both ends, and sharing the day's result."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from classroom.play.new_games import daily_key
from tests.browser.climbing import enter, expect_ladder, press
from tests.factories import COLD_WARM, make_assignment, make_class, make_pupil, make_teacher


@pytest.fixture
def open_ladder(open_page):
    def open_ladder(*, simple_board=False, **options):
        pupil = make_pupil(make_class(make_teacher("Rivera"), simple_board=simple_board))
        page = open_page(pupil)
        page.goto(f"/my/assignments/{make_assignment(pupil.school_class, **options).pk}/1/")
        expect_ladder(page, "cold")
        return page, pupil.submissions.get()

    return open_ladder


def expect_lower(page, *words):
    expect(page.locator(".lower:not(.pending) .word .unseen")).to_have_text(list(words))


def test_a_tap_on_the_goal_turns_upward_and_the_parts_meet(open_ladder):
    page, _answer = open_ladder()
    press(page, "Work upward from warm")
    enter(page, "harm")
    expect_lower(page, "harm", "warm")
    press(page, "Undo")
    enter(page, "ward")
    expect_lower(page, "ward", "warm")
    page.reload()
    enter(page, "cord")
    press(page, "Work upward from warm")  # which takes no word away
    enter(page, "card")
    expect(page.locator("#result")).to_contain_text("Right on par")
    expect_ladder(page, *COLD_WARM)


def test_a_test_is_joined_and_mended_offline_by_keyboard(open_ladder):
    page, answer = open_ladder(mode="test")
    page.context.set_offline(True)
    enter(page, "cord")
    expect(page.locator("#offline-note")).to_be_visible()
    page.keyboard.press("ArrowUp")
    enter(page, "wart", "card", "cord")
    expect(page.locator("#status")).to_contain_text("Look your ladder over")
    press(page, "Go back to card")
    enter(page, "ward", "warm")
    press(page, "Hand in")
    page.context.set_offline(False)
    expect(page.locator("#result")).to_contain_text("8 / 8")
    answer.refresh_from_db()
    assert answer.ladder == COLD_WARM


def test_a_refused_word_does_not_follow_a_hint_or_an_undo(open_ladder):
    page, _answer = open_ladder()
    press(page, "Work upward from warm")
    for button in ("[data-action=hint]", "#undo"):
        enter(page, "zorm")
        expect(page.locator("#entry.refused")).to_be_visible()
        page.locator(button).click()
        expect(page.get_by_label("Your next word")).to_have_value("")


def test_a_second_tab_follows_the_lower_part(open_ladder):
    page, _answer = open_ladder()
    other = page.context.new_page()
    other.goto(page.url)
    press(page, "Work upward from warm")
    enter(page, "ward")
    expect_lower(other, "ward", "warm")
    enter(other, "cord", "card")
    expect(page.locator("#result")).to_contain_text("Right on par")


def test_the_simple_board_has_one_end(open_ladder):
    page, _answer = open_ladder(simple_board=True)
    page.keyboard.press("ArrowUp")
    enter(page, "cord")
    expect_ladder(page, "cold", "cord")
    expect(page.locator(".goal button, .ends-tip:visible")).to_have_count(0)


def test_the_daily_ladder_is_climbed_from_its_end_and_its_result_copied(open_page):
    page = open_page(timezone_id="UTC", permissions=["clipboard-read"])
    key = daily_key("en", timezone.now().date())
    page.goto("/play/daily/?lexicon=en")
    press(page, f"Work upward from {key[-1]}")
    enter(page, *key[-2:0:-1])
    press(page, "Copy")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "🟩" * (len(key) - 1) in copied and copied.endswith("/play/daily/?lexicon=en")
