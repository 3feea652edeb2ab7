"""The board for a child who cannot read: nothing here finds anything by its words."""

import pytest
from playwright.sync_api import expect

from classroom.models import Submission
from ladders.phonics.registry import phonics_of
from tests.browser.conftest import TABLET
from tests.browser.test_board import VOICES
from tests.factories import make_assignment


@pytest.fixture
def chain(open_page, pupil, school_class):
    school_class.simple_board = True
    school_class.save()

    def chain(*key, viewport=TABLET, **fields):
        fields = {"kind": "phonics", "graphemes": list(phonics_of("en").graphemes), **fields}
        assignment = make_assignment(school_class, [key], moves=["add", "drop"], **fields)
        page = open_page(pupil, viewport=viewport, has_touch=True)
        page.add_init_script(VOICES % "true")
        page.goto(f"/my/assignments/{assignment.pk}/")
        return page

    return chain


def tap(page, *targets):
    """A number is a box of the rung, "ok" the big button, and anything else a tile."""
    for target in targets:
        tile = "#enter" if target == "ok" else f"[data-grapheme='{target}']"
        page.locator(
            f"#entry [data-box='{target}']" if isinstance(target, int) else tile
        ).first.tap()


def expect_boxes(page, *boxes):
    expect(page.locator(".pending")).to_have_count(0)
    expect(page.locator("#entry .tile")).to_have_text(list(boxes))


def test_a_chain_is_finished_by_taps_alone_with_two_misses(chain):
    page = chain("lid", "lip", "slip", "sip", "ship")
    expect(page.locator(".actions button:visible")).to_have_count(2)
    expect_boxes(page, "l", "i", "d")
    tap(page, "ok")  # nothing is changed yet, so it is no try
    tap(page, 2, "i", "ok")
    expect(page.locator("#entry .wrong")).to_have_text(["i"])
    expect(page.locator("#entry .kept")).to_have_text(["l", "i"])
    said = page.evaluate("said.length")
    tap(page, 0, "l", "ok")  # a right tile stays, so this goes in the wrong box
    expect(page.locator("#offered button")).to_have_count(2)
    page.wait_for_function("count => said.length > count && said.at(-1) === 'lip'", arg=said)
    expect(page.locator("[data-action=hint]")).to_be_visible()

    page.reload()
    expect(page.locator("#entry .wrong")).to_have_text(["l"])
    expect(page.locator("#offered button")).to_have_count(2)
    tap(page, "p", "ok")
    expect_boxes(page, "l", "i", "p", "")
    tap(page, 0, "s", "ok")
    expect_boxes(page, "s", "l", "i", "p")
    tap(page, 0)
    page.locator("[data-key=erase]:visible").tap()
    tap(page, 1, "ok")
    expect_boxes(page, "s", "i", "p")
    tap(page, 0, "sh", "ok")
    expect(page.locator("#result.solved")).to_be_visible()
    expect(page.locator("#result-figures")).to_be_hidden()
    submission = Submission.objects.get()
    assert submission.first_tries == ["", "wrong", "right", "right", "right"]
    assert submission.entries.count() == 6


def test_a_test_is_handed_in_with_the_one_big_button(chain):
    page = chain("cap", "cape", mode="test")
    expect(page.locator("#hand-in")).to_be_hidden()
    tap(page, "a-e", 1, "ok")  # the tile first, then its box
    expect(page.locator(".actions button:visible")).to_have_id("hand-in")
    page.locator("#hand-in").tap()
    expect(page.locator("#result.solved")).to_be_visible()


def test_keys_mend_one_box_or_type_the_whole_word(chain):
    page = chain("dish", "wish", "fish")
    for typed, boxes in [("wis", "w i s"), ("sh", "w i sh"), ("vish", "v i sh")]:
        page.keyboard.type(f"{typed}\n")
        expect_boxes(page, *boxes.split())
    page.keyboard.type("fish\n")
    expect(page.locator("#result.solved")).to_be_visible()
