import gzip
from datetime import UTC, date, datetime

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from classroom.play.new_games import daily_key
from tests.browser.climbing import enter, expect_ladder
from tests.factories import client_for
from tests.play.conftest import server_clock  # noqa: F401

CHALLENGE = "/play/challenge/?start=cold&end=warm&lexicon=en"
MONDAY, TUESDAY = date(2027, 3, 1), date(2027, 3, 2)


@pytest.fixture
def set_time(server_clock):  # noqa: F811
    def set_time(utc, *pages):
        server_clock(utc)
        for page in pages:
            page.clock.set_fixed_time(datetime.fromisoformat(utc).replace(tzinfo=UTC))

    return set_time


def expect_stats(page, played, solved, streak):
    values = page.locator("#stats dd")
    for place, value in [(0, played), (1, solved), (3, streak)]:
        expect(values.nth(place)).to_have_text(str(value))


def test_midnight_comes_by_each_players_own_clock(open_page, set_time):
    auckland = open_page(timezone_id="Pacific/Auckland", locale="en-NZ")
    los_angeles = open_page(timezone_id="America/Los_Angeles", locale="en-US")
    set_time("2027-03-01 10:59", auckland, los_angeles)  # 23:59 and 02:59 on Monday
    monday = daily_key("en", MONDAY)
    for page in (auckland, los_angeles):
        page.goto("/play/daily/?lexicon=en")
        enter(page, monday[1])
        expect_ladder(page, *monday[:2])
    expect(auckland.locator("#day")).to_contain_text("1 March")
    expect(los_angeles.locator("#day")).to_contain_text("March 1")

    # Auckland's ladder is in progress at midnight, and stays until it is finished.
    set_time("2027-03-01 11:01", auckland, los_angeles)
    auckland.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    enter(auckland, *monday[2:])
    expect_stats(auckland, played=1, solved=1, streak=1)
    auckland.get_by_role("button", name="Play today’s ladder").click()
    tuesday = daily_key("en", TUESDAY)
    expect_ladder(auckland, tuesday[0])

    # Los Angeles has Monday's until its own midnight, well after Greenwich's.
    set_time("2027-03-02 07:59", los_angeles)
    los_angeles.goto("/play/daily/")
    expect_ladder(los_angeles, *monday[:2])
    set_time("2027-03-02 08:01", los_angeles)
    los_angeles.goto("/play/daily/")
    expect_ladder(los_angeles, tuesday[0])
    los_angeles.goto("/play/")
    expect_stats(los_angeles, played=1, solved=0, streak=0)


def test_after_a_hint_or_giving_up_a_ladder_is_played_not_solved(open_page):
    page = open_page()
    page.goto(CHALLENGE)
    enter(page, "cord", "card")
    page.get_by_role("button", name="Hint").click()
    expect_ladder(page, "cold", "cord", "card", "ward")
    page.reload()
    enter(page, "warm")
    expect(page.locator("#result")).to_contain_text("played, not solved")
    expect_stats(page, played=1, solved=0, streak=0)

    page.goto("/play/")
    page.get_by_role("radio", name="3").check()
    page.get_by_role("button", name="Easy").click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Give up").click()
    expect(page.locator("#key-ladder li").first.locator(".tile")).to_have_count(3)
    expect(page.locator("#key-ladder")).to_be_visible()
    expect_stats(page, played=2, solved=0, streak=0)
    page.get_by_role("button", name="Another ladder").click()
    expect(page.get_by_label("Your next word")).to_be_focused()


def test_a_link_from_the_solver_challenges_a_friend_to_the_same_pair(open_page):
    page = open_page()
    page.goto("/tools/solver/")
    page.get_by_label("Start word").fill("wald")
    page.get_by_label("End word").fill("ball")
    page.get_by_label("Word list").select_option("de")
    page.get_by_role("button", name="Solve").click()
    page.get_by_role("button", name="Copy the challenge link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "wald" not in page.url

    friend = open_page()
    friend.goto(page.get_by_label("Challenge link").input_value())
    enter(friend, "bald", "ball")
    expect(friend.get_by_role("heading", name="Right on par")).to_be_focused()


def test_a_failed_request_keeps_the_word_even_through_a_reload(open_page):
    page = open_page()
    page.goto(CHALLENGE)
    expect_ladder(page, "cold")
    page.route("**/play/moves/", lambda route: route.abort())
    enter(page, "cord", "card")
    expect(page.get_by_text("Your words are kept here")).to_be_visible()
    expect(page.locator(".rung.pending")).to_have_count(2)
    page.reload()
    page.unroute("**/play/moves/")
    expect_ladder(page, "cold", "cord", "card")
    expect(page.get_by_text("Your words are kept here")).to_be_hidden()


def test_the_next_pupil_on_a_tablet_sees_nothing_of_the_last_ones_games(
    open_page, live_server, pupil, classmate
):
    def hand_to(user):
        session = client_for(user).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])

    page = open_page(pupil)
    page.goto(CHALLENGE)
    enter(page, "cord")
    expect_ladder(page, "cold", "cord")
    hand_to(classmate)
    enter(page, "card")  # on the page that the last pupil left open
    expect_ladder(page, "cold")
    enter(page, "cord", "word", "worm", "warm")
    expect_stats(page, played=1, solved=1, streak=0)
    hand_to(pupil)
    page.goto("/play/")
    expect_stats(page, played=1, solved=0, streak=0)
    assert page.evaluate("localStorage.getItem('laddergram.tally')") is None


def test_the_daily_ladder_loads_in_under_150_kb(open_page, pupil):
    page, responses = open_page(pupil), []
    page.on("response", lambda response: responses.append(response))
    page.goto("/play/daily/")
    expect(page.get_by_label("Your next word")).to_be_focused()
    page.wait_for_load_state("networkidle")
    bodies = {response.url: response.body() for response in responses if response.status == 200}
    assert sum(len(gzip.compress(body)) for body in bodies.values()) < 150_000


def test_every_open_page_passes_axe_and_fits_320_pixels(open_page):
    page = open_page(viewport={"width": 320, "height": 640})

    def inspect():
        assert Axe().run(page).response["violations"] == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, page.url

    page.goto(CHALLENGE)
    expect_ladder(page, "cold")
    inspect()
    enter(page, "cord", "card", "ward", "warm")
    expect(page.locator("#stats")).to_be_visible()
    inspect()
    for path in ("/play/", "/play/classics/", "/play/how-to-solve/"):
        page.goto(path)
        inspect()
    for path, typed in {
        "/play/challenge/": {"start": "cold", "end": "warm"},
        "/tools/solver/": {"start": "cold", "end": "warm"},
        "/tools/check/": {"ladder": "cold card ward warm"},
        "/tools/explore/": {"word": "cold"},
        "/tools/longest/": {"length": "3"},
    }.items():
        page.goto(path)
        for name, text in typed.items():
            page.locator(f"[name={name}]").fill(text)
        page.locator("main form button.primary").click()
        expect(page.locator("[autofocus]")).to_be_focused()
        inspect()


def test_the_tools_keep_what_was_typed_for_whoever_typed_it(open_page, pupil):
    page = open_page(pupil)
    page.goto("/tools/solver/")
    page.get_by_label("Start word").fill("cold")
    page.get_by_label("End word").fill("warm")
    page.get_by_text("More options").click()
    page.get_by_label("Words to avoid").fill("cord")
    page.get_by_role("button", name="Solve").click()
    page.get_by_role("link", name="Play this ladder").click()
    expect(page.locator("#task")).to_contain_text("Do not use: cord.")
    page.go_back()
    expect(page.get_by_label("Words to avoid")).to_have_value("cord")
    expect(page.get_by_role("link", name="Play this ladder")).to_be_visible()

    page.get_by_role("link", name="Check a ladder").click()
    page.get_by_label("Your ladder").fill("cat cot dot")
    page.get_by_role("button", name="Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("[name=ladder]")).to_have_value("cat cot dot")
    page.context.clear_cookies()
    page.reload()
    expect(page.get_by_label("Your ladder")).to_have_value("")


def test_giving_up_without_a_network_is_acknowledged(open_page):
    page = open_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/play/challenge/?start=cold&end=warm&lexicon=en")
    expect(page.get_by_label("Your next word")).to_be_focused()
    page.context.set_offline(True)
    page.get_by_role("button", name="Give up").click()
    expect(page.locator("#status")).to_have_text("A solution will show when the network is back.")
    page.context.set_offline(False)
    expect(page.locator("#key-ladder")).to_be_visible()
