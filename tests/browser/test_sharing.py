"""Six weeks go from one school's plan, through its printer, to another school."""

import json
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.climbing import press
from tests.browser.conftest import LAPTOP
from tests.browser.test_whole_path import LONG, make_account_and_class
from tests.printing.reading import texts
from tests.services.servers import embedded

TODAY = datetime.now(UTC).date()
MONDAY = TODAY + timedelta(days=14 - TODAY.weekday())
LADDERS = """
    SELECT p.key, p.clues FROM classroom_puzzle p
    JOIN classroom_assignment a ON a.id = p.assignment_id ORDER BY a.opens_at"""


def expect_thirty_days(page):
    expect(page.locator(".series-days .series-clues")).to_have_count(30, timeout=LONG)


def plan_six_weeks(page):
    page.get_by_role("link", name="Plan", exact=True).click()
    page.get_by_role("link", name="Plan a series").click()
    page.get_by_label("First day").fill(str(MONDAY))
    page.get_by_label("Last day").fill(str(MONDAY + timedelta(weeks=5, days=4)))
    press(page, "Find ladders")
    expect_thirty_days(page)


def assign_all(page):
    page.get_by_role("button", name="Assign all 30 days").first.click()
    expect(page.get_by_text("30 days are assigned.")).to_be_visible()


def print_booklet(page):
    series = page.url
    page.get_by_role("link", name="Print a booklet").click()
    press(page, "Make the PDF")
    with page.expect_download(timeout=LONG) as download:
        page.get_by_role("link", name="Download the PDF").click(timeout=LONG)
    page.goto(series)
    return texts(download.value.path().read_bytes())


def share(page, folder):
    page.get_by_role("link", name="Save as a set").click()
    page.get_by_label("Name of the set").fill("Spring term")
    assert_accessible(page)
    press(page, "Save the set")
    press(page, "Make a link")
    assert "/sets/shared/" in page.get_by_label("The set’s link").input_value()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the file").click()
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file


def preview(page, file):
    page.get_by_role("link", name="Assignments", exact=True).click()
    page.get_by_role("link", name="Use a set").click()
    page.get_by_label("A set’s file").set_input_files(file)
    press(page, "Open the file")
    expect(page.get_by_role("heading", name="Spring term")).to_be_visible()
    expect(page.locator(".set-items > li")).to_have_count(30)
    assert_accessible(page)


def test_six_weeks_are_planned_printed_shared_and_opened_elsewhere(pango, chromium, tmp_path):
    with embedded() as ours, chromium.new_context(base_url=ours.url, viewport=LAPTOP) as laptop:
        page = laptop.new_page()
        make_account_and_class(page, ours)
        plan_six_weeks(page)
        assign_all(page)
        booklet = print_booklet(page)
        file = share(page, tmp_path)
        planned = ours.sql(LADDERS)
    printed = "".join("".join(booklet).lower().split())
    assert all(word in printed for key, _clues in planned for word in json.loads(key))
    assert "Okafor" not in file.read_text(encoding="utf-8")

    with embedded() as theirs, chromium.new_context(base_url=theirs.url, viewport=LAPTOP) as laptop:
        page = laptop.new_page()
        make_account_and_class(page, theirs)
        preview(page, file)
        assert theirs.sql(LADDERS) == []
        first_day = MONDAY + timedelta(weeks=30)
        page.get_by_label("First day").fill(str(first_day))
        press(page, "Add as drafts")
        expect_thirty_days(page)
        first = page.locator(".series-days > li").first.get_by_role("heading")
        expect(first).to_contain_text(f"{first_day:%B} {first_day.day}")
        assign_all(page)
        assert theirs.sql(LADDERS) == planned
