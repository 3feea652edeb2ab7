"""A ladder that is selected and copied on a page pastes into the checker."""

from playwright.sync_api import expect


def test_a_ladder_copied_from_the_solver_or_from_tiles_earns_full_marks(open_page):
    page = open_page()
    page.goto("/tools/solver/")
    page.get_by_label("Start word").fill("cold")
    page.get_by_label("End word").fill("warm")
    page.get_by_role("button", name="Solve").click()
    for part in ("#ladders li", ".verdicts"):
        page.locator(part).first.select_text()
        page.keyboard.press("ControlOrMeta+C")
        page.goto("/tools/check/")
        page.get_by_label("Your ladder").clear()
        page.keyboard.press("ControlOrMeta+V")
        with page.expect_navigation():
            page.get_by_role("button", name="Check it").click()
        expect(page.get_by_text("8 / 8")).to_be_visible()
