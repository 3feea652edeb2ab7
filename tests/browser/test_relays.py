"""A relay, with the projector and a device for each pupil."""

from playwright.sync_api import expect

from classroom.models import Relay, Submission
from tests.browser.accessibility import violations
from tests.browser.climbing import enter, expect_ladder, press
from tests.factories import make_pupil


def test_four_devices_play_a_relay_and_one_drops_out(open_page, teacher, school_class, assignment):
    pupils = [make_pupil(school_class, name) for name in ("Ada", "Ben", "Cem", "Dee", "Eve")]
    devices = {pupil: open_page(pupil) for pupil in pupils[:4]}
    for page in devices.values():
        page.goto("/my/")
    projector = open_page(teacher)
    projector.goto(assignment.get_absolute_url())
    projector.get_by_role("link", name="Team relay").click()
    projector.get_by_label("How many teams").fill("1")
    projector.get_by_label("Eve").uncheck()
    press(projector, "Make the teams")
    for page in devices.values():
        page.dispatch_event("body", "visibilitychange", {"bubbles": True})  # she looks again
        page.get_by_role("link", name="Join in").click()
    first, second, third, fourth = (devices[m.pupil] for m in Relay.objects.get().members.all())
    press(projector, "Go!")

    expect(first.locator("#turn")).to_contain_text("Your turn")
    enter(third, "cord")
    press(first, "Try cord")
    expect(projector.locator(".lane")).to_have_attribute("data-height", "1")
    assert violations(projector) == []

    # A word typed without the network outlasts a reload.
    expect(second.locator("#turn")).to_contain_text("Your turn")
    second.route("**/api/**", lambda route: route.abort())
    second.reload()  # a page that is already open may slip a request past the route
    enter(second, "card")
    second.reload()
    expect(second.get_by_text("No network.")).to_be_visible()
    second.unroute("**/api/**")
    expect_ladder(fourth, "cold", "cord", "card")

    expect(third.locator("#turn")).to_contain_text("Your turn")
    third.context.set_offline(True)
    enter(third, "ward")
    expect(projector.locator(".lane")).to_have_attribute("data-height", "2")
    projector.get_by_role("button", name="Skip a turn").click()
    expect(fourth.locator("#turn")).to_contain_text("Your turn")
    enter(fourth, "cxrd")
    expect(fourth.locator("#verdict .error")).to_be_visible()
    third.context.set_offline(False)
    expect(fourth.get_by_role("button", name="Try ward")).to_be_visible()
    assert violations(fourth) == []
    press(fourth, "Try ward")

    expect(first.locator("#turn")).to_contain_text("Your turn")
    enter(first, "warm")
    for page in devices.values():
        expect(page.get_by_role("heading", name="Your team is at the top!")).to_be_visible()
    expect(projector.locator(".tally")).to_contain_text("1 slip")
    expect(projector.get_by_text("The relay is over.")).to_be_visible()
    assert not Submission.objects.exists()
