"""My climb and the climber."""

from playwright.sync_api import expect

from tests.browser.climbing import enter, expect_ladder, press
from tests.browser.test_board import VOICES
from tests.factories import COLD_WARM, make_assignment


def test_a_treasure_is_found_across_a_reload_a_second_tab_and_no_network(
    open_page, assignment, pupil
):
    page = open_page(pupil)
    page.goto("/my/")
    page.get_by_role("link", name="My climb").click()
    press(page, "Climb")
    page.wait_for_url("**/my/climb/*/")
    key = pupil.climb_ladders.get().puzzle["key"]
    enter(page, key[1])
    expect_ladder(page, *key[:2])
    page.reload()
    expect_ladder(page, *key[:2])

    page.context.set_offline(True)
    enter(page, key[2])
    expect(page.locator("#offline-note")).to_be_visible()
    other = page.context.new_page()
    page.close()
    other.context.set_offline(False)
    other.goto("/my/climb/")
    press(other, "Go on")
    expect_ladder(other, *key[:3])
    enter(other, key[3])
    expect(other.locator(".find")).to_contain_text("Shell")
    other.get_by_role("link", name="My path").click()
    expect(other.locator(".shelf li:not(.missing)")).to_have_text(["Shell"])


def test_a_begun_chain_gives_way_to_pictures_on_a_device_without_a_voice(open_page, pupil):
    pupil.school_class.simple_board = True
    pupil.school_class.save()
    for is_local, sign in [("true", "#listen"), ("false", ".rungs img")]:
        page = open_page(pupil)
        page.add_init_script(VOICES % is_local)
        page.goto("/my/climb/")
        page.locator(".set-off button").click()
        expect(page.locator(sign).first).to_be_visible()
    assert [each.options["kind"] for each in pupil.climb_ladders.all()] == ["phonics", "picture"]


def cheers_and_sparkles(page, assignment):
    """Whether the climber cheered, and whether anything sparkled, on the way up."""
    page.goto(f"/my/assignments/{assignment.pk}/1/")
    expect(page.locator(".climber")).to_be_visible()
    page.evaluate("""() => {
      window.seen = [false, false];
      const look = () => (seen = [".cheering", ".sparkles"].map(
        (sign, at) => seen[at] || Boolean(document.querySelector(sign))));
      new MutationObserver(look).observe(document.body, { subtree: true, childList: true });
    }""")
    for reached, word in enumerate(COLD_WARM[1:3], 2):
        enter(page, word)
        expect_ladder(page, *COLD_WARM[:reached])
    return page.evaluate("seen")


def test_delight_keeps_still_when_asked_and_out_of_tests(open_page, school_class, pupil):
    page, still = open_page(pupil), open_page(pupil, reduced_motion="reduce")
    assert cheers_and_sparkles(page, make_assignment(school_class)) == [True, True]
    assert cheers_and_sparkles(still, make_assignment(school_class)) == [True, False]
    assert cheers_and_sparkles(page, make_assignment(school_class, mode="test")) == [False, False]
