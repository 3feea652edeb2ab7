import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.printing.reading import texts


def preview(page):
    return page.frame_locator(".frames iframe:not(.loading)")


def test_a_guest_picks_a_ladder_watches_the_preview_and_downloads_it(pango, open_page, worker):
    page = open_page()
    page.goto("/worksheet/")
    expect(preview(page).locator("section")).to_have_count(2)
    page.get_by_label("Two words").check()
    page.get_by_label("Start word").fill("cold")
    page.get_by_label("End word").fill("warm")
    page.keyboard.press("Enter")
    expect(preview(page).locator("section").first).to_contain_text("COLD")
    steps_back = page.evaluate("history.length")
    page.get_by_label("Title").fill("Winter")
    page.keyboard.press("Enter")
    expect(preview(page).locator("h1")).to_have_text("Winter")
    assert page.evaluate("history.length") == steps_back
    assert_accessible(page)

    page.get_by_role("button", name="Make the PDF").click()
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("link", name="Download the PDF").click(timeout=60_000)
    assert download.value.suggested_filename == "winter.pdf"
    assert "WARM" in texts(download.value.path().read_bytes())[0]
    assert_accessible(page)


def test_a_worksheet_follows_its_rules_and_outlasts_leaving_the_page(pango, open_page, worker):
    page = open_page()
    page.goto("/worksheet/?start=cold&end=warm&lexicon=en")
    key = preview(page).locator("section").last
    expect(key).to_contain_text("CORD")
    page.get_by_role("button", name="Find new ladders").click()
    page.get_by_label("Title").fill("Winter")
    page.get_by_text("Words to avoid, accents").click()
    page.get_by_label("Words to avoid").fill("cord")
    page.get_by_label("Add a letter").check()
    expect(page.locator("[name=shown]")).not_to_have_value(re.compile("cord"))
    expect(preview(page).locator("section").first).to_contain_text("Add a letter")
    previewed = "".join(key.inner_text().split())
    assert "CORD" not in previewed

    def expect_the_same_sheet():
        expect(page.locator("[name=avoid]")).to_have_value("cord")
        expect(preview(page).locator("h1")).to_have_text("Winter")
        assert "".join(key.text_content().split()) == previewed

    page.get_by_role("button", name="Make the PDF").click()
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("link", name="Download the PDF").click(timeout=60_000)
    printed = texts(download.value.path().read_bytes())[-1]
    assert sorted("".join(printed.split())) == sorted(previewed)
    page.go_back()
    expect_the_same_sheet()
    page.get_by_role("button", name="Make the PDF").click()
    page.get_by_role("link", name="Make another worksheet").click()
    expect_the_same_sheet()
    page.get_by_role("button", name="Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect_the_same_sheet()
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("[data-forgets-draft]").click()
    expect(page.locator("[name=avoid]")).to_have_value("")


def test_the_preview_says_why_a_sheet_cannot_fit(open_page, teacher, assignment, pupil):
    page = open_page(teacher)
    page.goto(f"/assignments/{assignment.pk}/print/")
    expect(preview(page).locator("h2").first).to_have_text("Ada Okafor")
    assert_accessible(page)
    page.get_by_text("Paper, letters and instructions").click()
    page.get_by_label("Large print").check()
    page.get_by_label("Spare rungs").select_option("10")
    expect(page.locator("#preview-status")).to_contain_text("leaves no room to write")
    expect(page.get_by_role("button", name="Print from the browser")).to_be_disabled()


def test_the_browser_prints_the_same_pages(open_page, teacher, assignment, pupil, classmate):
    page = open_page(teacher)
    page.goto(f"/assignments/{assignment.pk}/print/preview/")
    ada, ben, key = texts(page.pdf(prefer_css_page_size=True))
    assert ("Ada" in ada, "Ben" in ben, "CORD" in key) == (True, True, True)


def test_a_clue_shows_in_the_preview_as_it_is_typed_and_each_kind_keeps_its_draft(open_page):
    page = open_page()
    page.goto("/worksheet/")
    page.get_by_label("Title").fill("Plain")
    page.get_by_role("link", name="Clue ladders").click()
    page.get_by_label("Clue for").first.fill("Ask Mrs <Okafor>.")
    expect(preview(page).locator("body")).to_contain_text("Ask Mrs <Okafor>.")
    page.get_by_role("link", name="Word ladders").click()
    expect(page.get_by_label("Title")).to_have_value("Plain")
    page.get_by_role("link", name="Clue ladders").click()
    expect(page.get_by_label("Clue for").first).to_have_value("Ask Mrs <Okafor>.")
    expect(preview(page).locator("body")).to_contain_text("Ask Mrs <Okafor>.")


def test_capital_letters_follow_the_word_list_into_and_out_of_german(open_page):
    page = open_page()
    page.goto("/worksheet/")
    capitals, word_list = page.get_by_label("Capital letters"), page.get_by_label("Word list")
    word_list.select_option("de")
    expect(capitals).not_to_be_checked()
    page.get_by_role("button", name="Find new ladders").click()
    page.wait_for_load_state()
    word_list.select_option("fr")
    expect(capitals).to_be_checked()
    capitals.evaluate("box => box.click()")
    word_list.select_option("en")
    expect(capitals).not_to_be_checked()


def test_the_picker_follows_the_word_lists_language(open_page):
    page = open_page()
    page.goto("/worksheet/?kind=phonics&lexicon=en")
    page.get_by_label("Word list").focus()
    page.get_by_label("Word list").select_option("fr")
    expect(page.locator("[data-taught]")).to_contain_text("é")
    expect(page.get_by_label("Word list")).to_be_focused()
    before = page.locator("[name=shown]").input_value()
    page.get_by_role("button", name="Find new ladders").click()
    expect(page.locator("[name=shown]")).not_to_have_value(before)
    expect(preview(page).locator("section").first).to_be_visible()
    page.goto("/worksheet/?kind=spelling&lexicon=en")
    page.get_by_label("Word list").select_option("de")
    expect(page.get_by_label("Built-in list")).to_contain_text("ck")
