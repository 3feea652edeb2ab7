"""A file that is too large, and a server that cannot save."""

from playwright.sync_api import expect

from tests.browser.climbing import enter, expect_ladder


def test_a_huge_class_list_is_refused_before_it_is_sent(open_page, teacher, school_class, tmp_path):
    path = tmp_path / "class.csv"
    with path.open("wb") as file:
        file.truncate(35 * 2**20)
    page = open_page(teacher)
    page.goto(f"/classes/{school_class.pk}/pupils/import/")
    field = page.locator("[type=file]")
    field.set_input_files(path)
    expect(field).to_have_js_property("validationMessage", "A class list may take up to 5 MB.")


def test_a_server_that_cannot_save_is_not_called_no_network(open_page, pupil, assignment):
    page = open_page(pupil)
    page.route("**/events/", lambda route: route.fulfill(status=503, json={"detail": "Full"}))
    page.goto(f"/my/assignments/{assignment.pk}/1/")
    enter(page, "cord")
    expect(page.locator("#break-note")).to_be_visible()
    expect(page.locator("#offline-note")).to_be_hidden()
    page.unroute("**/events/")
    expect_ladder(page, "cold", "cord")
    expect(page.locator("#break-note")).to_be_hidden()
