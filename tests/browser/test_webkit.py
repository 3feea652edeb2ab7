"""The pupil's path in a second engine, the one that iPads have."""

import pytest

from classroom.models import Assignment, Submission
from tests.browser.conftest import TABLET
from tests.browser.webkit import launched_webkit
from tests.factories import make_assignment

# Selenium warns of a call of its own.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture
def ipad(live_server, transactional_db, tmp_path):
    with launched_webkit(tmp_path) as browser:
        browser.driver.set_window_size(**TABLET)
        yield browser


def test_a_pupil_signs_in_and_climbs_every_kind_of_ladder(ipad, live_server, school_class, pupil):
    def start(assignment):
        ipad.driver.get(f"{live_server.url}/my/assignments/{assignment.pk}/")
        ipad.see("#entry .tile")
        for box in ipad.shown("#entry .tile"):
            assert 44 <= box.rect["height"] <= box.rect["width"] + 1 <= 64

    def climb(*words):
        for word in words:
            ipad.enter(word)
            ipad.see(".rung:not(.pending, .goal, #typing) .word", word)

    practice = make_assignment(school_class, key_release=Assignment.KeyRelease.AFTER_HAND_IN)
    ipad.driver.get(f"{live_server.url}/join/")
    ipad.see("input.code").send_keys(school_class.code)
    ipad.press("Find my class")
    ipad.see(".names a", "Ada").click()
    ipad.see(".take-back")
    for picture in ("Sun", "Fish", "Tree"):
        ipad.press(picture)
    ipad.see("a.work", "Warm up")
    assert not ipad.shown("#old-browser")

    start(practice)
    ipad.enter("card")
    ipad.see("#verdict", "You changed 2 letters")
    climb("cord", "card", "ward", "warm")
    ipad.see("#result", "8 / 8")

    clued = {"kind": "clue", "clues": ["Bed", "On a wheel"], "hide_end": True}
    start(make_assignment(school_class, [["cat", "cot", "cog"]], **clued))
    clue, boxes = ipad.see("#entry-clue", "Bed").rect, ipad.see("#entry").rect
    assert clue["x"] >= boxes["x"] + boxes["width"] - 1
    climb("cot", "cog")
    ipad.see("#result", "Every word is right")

    graphemes = ["c", "a", "p", "a-e", "sh"]
    start(make_assignment(school_class, [["cap", "cape"]], kind="phonics", graphemes=graphemes))
    for tile in ("c", "a–e", "p"):
        ipad.see("#offered button", tile).click()
    ipad.press("Enter")
    ipad.see("#result", "Every word is right")

    test = make_assignment(school_class, mode="test")
    start(test)
    climb("cord", "card", "ward", "warm")
    ipad.see("#status", "Look your ladder over")
    ipad.press("Hand in")
    ipad.see("#result")
    assert Submission.objects.get(puzzle__assignment=test).finished_at

    ipad.driver.get(f"{live_server.url}/my/assignments/{practice.pk}/1/")
    ipad.see("#key summary").click()
    ipad.see("#key .word")
    first, second = (word.rect for word in ipad.shown("#key .word")[:2])
    assert second["x"] - first["x"] - first["width"] > 15  # the arrow between them
