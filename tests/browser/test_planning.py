"""A teacher plans six weeks in a real browser."""

from datetime import date

from playwright.sync_api import expect

from classroom.models import Puzzle, Series
from classroom.planning.lookups import days_of
from tests.browser.accessibility import assert_accessible
from tests.browser.climbing import press
from tests.factories import make_class, make_pupil, make_teacher


def test_six_weeks_are_planned_read_assigned_and_shifted(open_page, worker):
    teacher = make_teacher("Rivera")
    school_class = make_class(teacher, time_zone="Europe/London", lexicon="en-GB")
    make_pupil(school_class)
    page = open_page(teacher)
    page.goto(school_class.get_absolute_url())
    page.get_by_role("link", name="Plan", exact=True).click()
    page.get_by_role("link", name="Plan a series").click()
    page.get_by_label("First day").fill("2030-02-25")
    page.get_by_label("Last day").fill("2030-04-12")
    page.get_by_label("Holidays").fill("Half term: 11-15 March")
    assert_accessible(page)
    press(page, "Find ladders")

    days = page.locator(".series-days > li")
    expect(days.locator(".series-clues")).to_have_count(30, timeout=20_000)
    first_title = days.first.get_by_role("heading").inner_text()
    days.first.get_by_role("button", name="Swap for another").click()
    expect(days.first.get_by_role("heading")).not_to_have_text(first_title, timeout=20_000)
    page.get_by_role("button", name="Assign all 30 days").first.click()
    expect(page.get_by_text("30 days are assigned.")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="Week view").click()
    expect(page.get_by_text("Half term", exact=True)).to_have_count(5)
    assert_accessible(page)
    page.get_by_role("link", name="Move").nth(9).press("Enter")
    page.get_by_label("New day").fill("2030-03-18")
    page.get_by_label("Shift the later days").press("Space")
    page.keyboard.press("Enter")
    expect(page.get_by_text("21 days have moved.")).to_be_visible()

    planned = list(days_of(Series.objects.get()))
    assert planned[-1].day == date(2030, 4, 15) and planned[-1].title.endswith(", 15 April")
    assert {f"{day.opens_at.astimezone(school_class.zone):%H:%M}" for day in planned} == {"08:00"}
    assert len(set(Puzzle.objects.values_list("start", "end"))) == 30
