import re

from playwright.sync_api import expect

from classroom.accounts.registration import invite
from classroom.models import ApiToken, SchoolClass, Site
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import TABLET

MY_WORK = re.compile("/my/$")


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def test_a_pupil_misses_takes_a_picture_back_and_gets_in(open_page, pupil):
    page = open_page(viewport=TABLET)
    page.goto("/join/")
    assert_accessible(page)
    page.get_by_label("Type your class code").fill(pupil.school_class.code)
    tap(page, "Find my class")
    expect(page.get_by_role("heading", name="Tap your name")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Ada", exact=True).click()
    page.wait_for_load_state()
    tap(page, "Cat", "Car", "Moon")
    expect(page.get_by_role("alert")).to_contain_text("Have another go")
    assert_accessible(page)
    tap(page, "Sun", "Sun", "Boat")
    expect(page.locator(".slot img")).to_have_count(2)
    tap(page, "Take back", "Fish", "Tree")
    expect(page).to_have_url(MY_WORK)


def test_the_pictures_work_by_keyboard_and_are_announced(open_page, pupil):
    page = open_page()
    page.goto(f"/join/{pupil.school_class.code}/{pupil.pk}/")
    page.get_by_role("button", name="Sun").focus()
    for key in ("Enter", "Tab", "Space"):
        page.keyboard.press(key)
    expect(page.locator("form [role=status]")).to_have_text("Picture 2 of 3: Fish")
    for key in ("Backspace", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url(MY_WORK)


def test_on_a_shared_tablet_back_shows_nothing_of_the_last_pupil(open_page, pupil, assignment):
    page = open_page(viewport=TABLET)
    page.goto(f"/join/{pupil.school_class.code}/{pupil.pk}/")
    tap(page, "Sun", "Fish", "Tree")
    expect(page.get_by_text("Warm up")).to_be_visible()
    page.goto(f"/my/assignments/{assignment.pk}/")
    page.evaluate("localStorage.setItem('waiting', 'cord')")
    tap(page, "Sign out")
    expect(page.get_by_role("heading", name="Tap your name")).to_be_visible()
    for _ in range(2):
        page.go_back()
        expect(page.get_by_label("Type your class code")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Hello, Ada!")).to_be_visible()
    expect(page.locator(".slot img")).to_have_count(0)
    expect(page.locator("[name=answer]")).to_have_value("")
    assert page.evaluate("localStorage.getItem('waiting')") == "cord"


def test_back_brings_no_typed_password_and_no_card(open_page, pupil, assignment):
    SchoolClass.objects.update(sign_in="words")
    page = open_page(viewport=TABLET)
    page.goto(f"/join/{pupil.school_class.code}/{pupil.pk}/")
    assert_accessible(page)
    page.get_by_label("Type your two secret words").fill("red fox")
    tap(page, "Let me in")
    expect(page).to_have_url(MY_WORK)
    page.go_back()
    expect(page.get_by_label("Type your two secret words")).to_have_value("")

    page.goto(f"/card/{pupil.card_token}/")
    expect(page.get_by_text("Warm up")).to_be_visible()
    page.goto(f"/join/{pupil.school_class.code}/")  # she walked off without signing out
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    assert not any(pupil.card_token in entry["url"] for entry in history)
    page.go_back()
    expect(page.get_by_label("Type your class code")).to_be_visible()


def test_the_first_teacher_makes_her_account_and_her_pages_are_accessible(open_page):
    page = open_page()
    page.goto("/sign-in/")
    assert_accessible(page)
    page.goto(f"/setup/{Site.load().setup_token}/")
    assert_accessible(page)
    page.get_by_label("Your name").fill("Ms Rivera")
    page.get_by_label("E-mail address").fill("rivera@example.org")
    page.get_by_label("Password").fill("three green kettles")
    tap(page, "Make my account")
    expect(page.get_by_role("link", name="Ms Rivera")).to_be_visible()


def test_the_account_and_administration_pages_are_accessible(open_page, administrator, teacher):
    invite("Year 2")
    ApiToken.objects.issue(administrator, "Gradebook")
    page = open_page(administrator)
    for path in ("/account/", "/admin/"):
        page.goto(path)
        assert_accessible(page)


def test_the_schema_can_be_read_under_the_content_security_policy(open_page):
    page = open_page()
    page.goto("/api/v1/docs/")
    page.wait_for_selector(".opblock")
    assert_accessible(page, but=["aria-allowed-role"])  # the role on Swagger UI's own <main>
    page.locator("[data-path='/api/v1/account/password/']").click()
    expect(page.get_by_text("current_password").first).to_be_visible()
