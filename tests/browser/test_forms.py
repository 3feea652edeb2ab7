"""What every form does, whichever page it is on."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from classroom.jobs.runner import drain
from classroom.models import Assignment, Invitation, SchoolClass
from tests.browser.accessibility import assert_accessible
from tests.factories import PASSWORD, make_assignment, make_teacher


def slow_down(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    unthrottled = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", {"latency": 250, **unthrottled})


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click_hastily(page, first, second=None):
    """Two clicks on a slow network. A locator's own click would wait for the next page."""
    points = middle(first), middle(second or first)
    slow_down(page)
    with page.expect_navigation():
        page.mouse.click(*points[0])
        page.wait_for_timeout(100)
        page.mouse.click(*points[1])


def questions(page, *, agree):
    """Answers each question that the page asks, and lists them."""
    asked = []

    def answer(dialog):
        asked.append(dialog.message or dialog.type)
        dialog.accept() if agree else dialog.dismiss()

    page.on("dialog", answer)
    return asked


def test_a_double_click_makes_one_class_and_a_double_enter_one_pupil(open_page, teacher):
    page = open_page(teacher)
    asked = questions(page, agree=True)
    page.goto(reverse("class-new"))
    page.get_by_label("Class name").fill("Wrens")
    click_hastily(page, button(page, "Create the class"))
    wrens = SchoolClass.objects.get(name="Wrens")

    page.goto(reverse("class-pupils", args=[wrens.pk]))
    page.get_by_text("Add one pupil").click()
    page.get_by_label("First name").fill("Ada")
    with page.expect_navigation():
        page.keyboard.type("\n\n", delay=100)
    assert wrens.pupils.count() == 1
    assert asked == []


def test_a_double_click_makes_one_draft_and_adds_one_ladder(open_page, teacher, school_class):
    page = open_page(teacher)
    page.goto(reverse("assignment-new", args=[school_class.pk]))
    page.get_by_label("Two words").check()
    page.get_by_label("Start word").fill("cold")
    page.get_by_label("End word", exact=True).fill("warm")
    click_hastily(page, button(page, "Find ladders"))
    draft = Assignment.objects.get()

    drain()
    expect(page.get_by_text("4 shortest ladders")).to_be_visible()
    page.get_by_text("Add ladders").click()
    page.get_by_label("Two words").check()
    page.get_by_label("Start word").fill("head")
    page.get_by_label("End word", exact=True).fill("tail")
    click_hastily(page, button(page, "Add"))
    drain()
    assert [puzzle.start for puzzle in draft.puzzles.all()] == ["cold", "head"]


def test_a_double_click_on_an_invitation_signs_her_in(open_page):
    make_teacher("Rivera", is_admin=True)
    invitation = Invitation.objects.create(expires_at=timezone.now() + timedelta(days=1))
    page = open_page()
    page.goto(reverse("invitation", args=[invitation.token]))
    page.get_by_label("name").fill("Noor Haddad")
    page.get_by_label("E-mail").fill("noor@example.org")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    click_hastily(page, button(page, "Make my account"))
    expect(page.get_by_role("link", name="Noor Haddad")).to_be_visible()


def test_of_two_buttons_the_first_counts_with_its_value(open_page):
    page = open_page()
    page.goto("/")
    click_hastily(page, button(page, "Deutsch"), button(page, "Français"))
    expect(page.locator("html")).to_have_attribute("lang", "de")


def test_a_double_click_does_not_reach_into_the_next_page(open_page, teacher, school_class):
    keys = [["cat", "cot"], ["dog", "dig"], ["pen", "pin"]]
    draft = make_assignment(school_class, keys=keys, assigned_at=None)
    page = open_page(teacher)
    page.goto(draft.get_absolute_url())
    with page.expect_navigation():
        button(page, "Remove").first.click()
    page.mouse.move(*middle(button(page, "Remove").first))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    with page.expect_navigation():
        button(page, "Move down").first.click()
    assert [puzzle.start for puzzle in draft.puzzles.all()] == ["pen", "dog"]


@pytest.mark.parametrize("afterwards", ["Escape", "a wait", "Back"])
def test_a_form_that_led_nowhere_can_be_sent_again(open_page, afterwards):
    page = open_page()
    page.clock.install()
    page.goto("/")
    # To the page, this answer is the same as a download or a stopped request.
    page.route(f"**{reverse('set-language')}", lambda route: route.fulfill(status=204), times=1)
    with page.expect_response(lambda response: response.status == 204):
        page.mouse.click(*middle(button(page, "Deutsch")))
    if afterwards == "Escape":
        page.keyboard.press("Escape")
    elif afterwards == "a wait":
        page.clock.fast_forward(10_000)
    else:  # Playwright switches off the memory that Back would take the page from
        page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    button(page, "Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")


@pytest.mark.parametrize("safari_15", [False, True])
def test_a_new_password_is_asked_about_first(open_page, teacher, school_class, pupil, safari_15):
    page = open_page(teacher)
    if safari_15:
        page.add_init_script("delete SubmitEvent.prototype.submitter")
    before = pupil.picture_password
    for path in reverse("class-pupils", args=[school_class.pk]), reverse("pupil", args=[pupil.pk]):
        page.goto(path)
        page.once("dialog", lambda dialog: dialog.dismiss())
        button(page, "New password").click()
    pupil.refresh_from_db()
    assert pupil.picture_password == before

    asked = questions(page, agree=True)
    click_hastily(page, button(page, "New password"))
    assert asked == ["Give Ada Okafor a new password? The old card will stop working."]
    pupil.refresh_from_db()
    assert pupil.picture_password != before


def test_typed_work_is_not_left_without_a_question(open_page, teacher, school_class):
    page = open_page(teacher)
    asked = questions(page, agree=False)
    page.goto(reverse("class-settings", args=[school_class.pk]))
    name = page.get_by_label("Class name")
    name.fill("Wrens")
    page.get_by_role("link", name="Gradebook").click()
    button(page, "Deutsch").click()
    expect(name).to_have_value("Wrens")
    assert asked == ["beforeunload"] * 2

    with page.expect_navigation():
        button(page, "Save").click()
    name.fill("Owls")
    name.fill("Wrens")
    page.get_by_role("link", name="Gradebook").click()
    expect(page.get_by_role("link", name="Gradebook")).to_have_attribute("aria-current", "page")
    expect(page.get_by_role("heading", name="Wrens")).to_be_visible()
    assert len(asked) == 2


def test_a_refused_form_is_still_unsaved_work(open_page, teacher, school_class):
    page = open_page(teacher)
    asked = questions(page, agree=False)
    page.goto(reverse("assignment-new", args=[school_class.pk]))
    page.get_by_label("Two words").check()
    page.get_by_label("Start word").fill("cold")
    with page.expect_navigation():
        button(page, "Find ladders").click()
    page.get_by_role("link", name="Robins").click()
    expect(page.get_by_label("Start word")).to_have_value("cold")
    assert asked == ["beforeunload"]


def test_a_field_at_fault_comes_into_sight_and_a_day_alone_will_do(
    open_page, teacher, school_class
):
    page = open_page(teacher)
    page.goto(reverse("assignment-new", args=[school_class.pk]))
    start, due = page.get_by_label("Start word"), page.get_by_label("Due", exact=True)
    start.evaluate("field => field.required = true")  # no hidden field has a rule of its own
    expect(start).to_be_hidden()
    button(page, "Find ladders").click()
    expect(start).to_be_focused()

    page.get_by_label("Two words").check()
    start.fill("cold")
    page.get_by_label("End word", exact=True).fill("warm")
    page.get_by_text("Who and when").click()
    due.press("5")
    page.get_by_text("Who and when").click()
    button(page, "Find ladders").click()
    expect(due).to_be_focused()
    assert_accessible(page)

    due.fill("2099-05-01")
    page.get_by_text("Who and when").click()
    with page.expect_navigation():
        button(page, "Find ladders").click()
    due_at = Assignment.objects.get().due_at.astimezone(school_class.zone)
    assert f"{due_at:%F %R}" == "2099-05-01 23:59"


def test_the_end_of_a_search_takes_neither_typing_nor_a_click(open_page, teacher, school_class):
    draft = make_assignment(school_class, assigned_at=None)
    page = open_page(teacher)
    page.add_init_script("delete Element.prototype.moveBefore")  # as in Safari
    page.goto(draft.get_absolute_url())
    page.get_by_text("Add ladders").click()
    with page.expect_navigation():
        button(page, "Add").click()
    page.get_by_text("Add ladders").click()
    page.get_by_label("Two words").check()
    page.get_by_label("Start word").fill("hea")

    page.mouse.move(*middle(page.get_by_text("Choose another key")))
    page.mouse.down()
    drain()
    with page.expect_request_finished(lambda poll: "hx-retarget" in poll.response().headers):
        pass
    expect(page.get_by_text("Looking for ladders")).to_be_visible()
    page.route("**/progress/", lambda route: route.abort())
    page.mouse.up()
    key = page.get_by_label("Type your own key").first
    key.fill("cold cor")
    page.unroute("**/progress/")

    expect(page.get_by_text("Looking for ladders")).to_be_hidden()
    page.keyboard.type("d")
    expect(key).to_have_value("cold cord")
    expect(page.get_by_label("Start word")).to_have_value("hea")


def test_what_htmx_draws_is_listening_at_once(open_page, teacher, school_class):
    page = open_page(teacher)
    page.goto(reverse("class-new"))
    with page.expect_request(lambda request: request.url.endswith("/?heard")):
        page.evaluate("""() => {
            const field = '<input id="new" hx-get="/?heard" hx-params="none" hx-swap="none">';
            htmx.swap("#preview", field, {swapStyle: "innerHTML",
                                          settleDelay: htmx.config.defaultSettleDelay});
            document.getElementById("new").dispatchEvent(new Event("change"));
        }""")
