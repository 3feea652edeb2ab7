from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from classroom.models import Entry
from tests.browser.climbing import enter, expect_ladder, press


def test_signing_out_in_one_tab_closes_the_ladder_in_another(open_page, pupil, assignment):
    ladder = open_page(pupil)
    ladder.goto(f"/my/assignments/{assignment.pk}/")
    ladder.context.route("**/api/v1/**", lambda route: route.abort())
    enter(ladder, "cord")
    other_tab = ladder.context.new_page()
    other_tab.goto("/my/")
    press(other_tab, "Sign out")
    expect(ladder.get_by_text("You are not signed in any more")).to_be_visible()
    with ladder.context.expect_event("response", lambda each: each.url.endswith("/outbox/")):
        ladder.context.unroute("**/api/v1/**")
    assert [(e.submission.pupil, e.word) for e in Entry.objects.all()] == [(pupil, "cord")]


def test_a_sign_in_that_ends_on_a_ladder_leads_back_to_it(open_page, pupil, assignment):
    page = open_page(pupil)
    page.goto(f"/my/assignments/{assignment.pk}/")
    Session.objects.all().delete()
    enter(page, "cord")
    expect(page.get_by_text("You are not signed in any more")).to_be_visible()
    page.get_by_label("Type your class code").fill(pupil.school_class.code)
    press(page, "Find my class")
    page.get_by_role("link", name="Ada").click()
    for picture in ("Sun", "Fish", "Tree"):
        press(page, picture)
    expect_ladder(page, "cold", "cord")
