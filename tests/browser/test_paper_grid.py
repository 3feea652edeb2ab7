"""Marking a pile of sheets on the quick grid."""

from django.urls import reverse
from playwright.sync_api import expect

from classroom.models import Submission
from tests.browser.accessibility import assert_accessible
from tests.factories import COLD_WARM, climb, make_pupil


def open_grid(open_page, teacher, assignment):
    page = open_page(teacher)
    page.goto(reverse("assignment-paper", args=[assignment.pk]))
    expect(page.get_by_role("button", name="All right").first).to_be_focused()
    return page, page.locator(".sheet")


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def ladders():
    started = Submission.objects.exclude(started_at=None)
    return {work.pupil.first_name: " ".join(work.ladder) for work in started}


def test_thirty_sheets_take_thirty_keys_and_a_wrong_rung_only_its_word(
    open_page, teacher, school_class, assignment
):
    names = [make_pupil(school_class, f"Kim{number:02}").first_name for number in range(30)]
    page, lines = open_grid(open_page, teacher, assignment)
    # Held in the page, since a request just after `page.route` may slip past it.
    page.evaluate("""() => {
        const send = fetch, held = new Promise((resolve) => (window.release = resolve));
        window.fetch = (...request) => held.then(() => send(...request));
    }""")

    press(page, "Enter " * 11 + "ArrowRight ArrowRight c x r d " + "Enter " * 19)
    expect(page.get_by_role("button", name="Saving…")).to_have_count(30)
    assert ladders() == {}  # every key came before the first answer
    page.evaluate("() => window.release()")

    expect(page.get_by_role("button", name="Take back")).to_have_count(30, timeout=30_000)
    expect(lines.nth(11)).to_contain_text("Not in the word list")
    expect(page.get_by_text("8 / 8")).to_have_count(29)
    assert ladders() == dict.fromkeys(names, " ".join(COLD_WARM)) | {
        "Kim11": "cold cord cxrd ward warm"
    }


def test_online_work_failures_and_slips_are_settled_on_their_line(
    open_page, teacher, school_class, assignment, pupil, classmate
):
    make_pupil(school_class, "Cleo")
    climb(assignment.puzzles.get(), classmate, "bold")
    page, lines = open_grid(open_page, teacher, assignment)
    ada, ben, cleo = lines.all()

    press(page, "Enter Enter ArrowUp Enter")  # a second Enter is no answer to the question
    expect(page.get_by_role("button", name="Saving…")).to_have_count(0)
    expect(ben).to_contain_text("has worked online")
    assert_accessible(page)
    assert ladders()["Ben"] == "cold bold"

    page.context.set_offline(True)
    press(page, "ArrowRight ArrowRight ArrowRight ArrowRight Enter")
    page.keyboard.type("bold bald bard ward\n")
    expect(cleo).to_contain_text("did not answer")
    expect(page.get_by_role("button", name="Sheets not saved: 2")).to_be_visible()
    page.context.set_offline(False)
    press(page, "Enter")
    ben.get_by_role("button", name="Replace that work").click()
    expect(ben).to_contain_text("8 / 8")

    ada.get_by_role("button", name="Take back").click()
    ben.get_by_label("Step 3").click()
    press(page, "Backspace Enter")
    expect(ben).to_contain_text("/ 8")
    expect(page.get_by_role("button", name="Saving…")).to_have_count(0)
    expect(page.get_by_role("button", name="Sheets not saved")).to_be_hidden()
    assert ladders() == {"Ben": "cold cord card warm", "Cleo": "cold bold bald bard ward warm"}
    page.reload()
    expect(cleo.get_by_role("textbox")).to_have_value("bold bald bard ward warm")
