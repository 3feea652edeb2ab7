"""What a release left in browsers is read by the present scripts."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.browser.climbing import expect_ladder
from tests.browser.launching import launched_chromium
from tests.promises.visitor import Visitor
from tests.services.processes import wait_until


@pytest.fixture(scope="module")
def site(upgraded):
    with upgraded("database", "sqlite") as site:
        yield site


@pytest.fixture(scope="module")
def page_holding(site):
    def page_holding(storage):
        items = [{"name": name, "value": value} for name, value in storage.items()]
        state = {"origins": [{"origin": site.url, "localStorage": items}]}
        return browser.new_context(base_url=site.url, storage_state=state).new_page()

    with launched_chromium() as browser:
        yield page_holding


def test_any_page_delivers_the_outbox(site, school, page_holding):
    page = page_holding(school["local_storage"]["tablet"])
    page.goto("/join/")
    wait_until(lambda: ".outbox." not in page.evaluate("Object.keys(localStorage).join()"), "it")
    teacher = Visitor(site, token=school["teacher"]["token"])
    answers = teacher.api(f"assignments/{school['assignments']['Half way']}/submissions/")
    ladders = {answer["pupil"]: answer["ladder"] for answer in answers}
    assert ladders[school["pupils"]["Ben"]["id"]] == ["cold", "cord", "word"]


def test_a_guests_game_and_stats_go_on(school, page_holding):
    storage = dict(school["local_storage"]["guest"])
    for key in storage:
        if ".game." in key:  # a game is kept for a month
            storage[key] = json.dumps(json.loads(storage[key]) | {"saved": time.time() * 1000})
    page = page_holding(storage)
    page.goto("/play/challenge/?start=cold&end=warm&lexicon=en")
    expect_ladder(page, "cold", "cord")
    page.goto("/play/")
    expect(page.locator("#stats dd")).to_have_text(["2", "1", "1", "0", "0"])
