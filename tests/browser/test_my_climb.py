"""My climb, the climber, and the weight of a pupil's first page."""

from playwright.sync_api import expect

from tests.browser.climbing import enter, expect_ladder, press
from tests.factories import COLD_WARM, make_assignment

MOST_BYTES = 200_000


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


def test_a_pupils_first_page_is_light(open_page, assignment, pupil):
    for user, path in [(None, "/join/"), (pupil, "/my/"), (pupil, "/my/climb/")]:
        page, requests = open_page(user, viewport={"width": 1920, "height": 1080}), []
        page.on("requestfinished", lambda request, seen=requests: seen.append(request))
        page.goto(path, wait_until="networkidle")
        sizes = [request.sizes() for request in requests]
        total = sum(each["responseHeadersSize"] + each["responseBodySize"] for each in sizes)
        assert any(request.url.endswith(".woff2") for request in requests)
        assert total < MOST_BYTES, path
