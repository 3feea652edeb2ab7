"""axe on every page that has an address. Pages that only a click reaches have their own tests."""

import pytest

from tests.browser.accessibility import violations
from tests.factories import client_for
from tests.routes import all_routes, make_world

# The schema's reader is slow to check, and has a test of its own.
PAGES = [route for route in all_routes() if not route.pattern.startswith("api/")]


@pytest.mark.parametrize("role", ["guest", "pupil", "teacher"])
def test_no_page_breaks_a_rule_or_overflows_a_narrow_screen(open_page, role):
    world = make_world()
    user = {"guest": None, "pupil": world["pupils"], "teacher": world["teacher"]}[role]
    page, found, checked = open_page(user), {}, 0
    for route in PAGES:
        path = route.path(world)
        if role == "pupil" and not path.startswith(("/my/", "/play/")):
            continue
        if role == "teacher" and client_for(None).get(path).status_code == 200:
            continue
        response = client_for(user).get(path)
        if response.status_code != 200 or b"<main" not in response.getvalue():
            continue
        page.set_viewport_size({"width": 1280, "height": 800})
        page.goto(path)
        checked += 1
        problems = violations(page)
        page.set_viewport_size({"width": 320, "height": 640})
        if page.evaluate("document.documentElement.scrollWidth") > 320:
            problems.append("scrolls sideways at 320 px")
        if problems:
            found[path] = problems
    assert found == {}
    assert checked >= 3
