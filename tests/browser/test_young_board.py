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


def test_a_noun_is_carried_down_with_its_capital(chain):
    german = {"lexicon": "de", "graphemes": list(phonics_of("de").graphemes)}
    page = chain("eis", "reis", "reim", **german)
    expect_boxes(page, "Ei", "s", "")
    tap(page, 0, "r")
    expect_boxes(page, "r", "ei", "s")
    tap(page, "ok")
    expect(page.locator("#entry .tile").first).to_have_text("R")
    tap(page, 2, "m", "ok")
    expect(page.locator("#result.solved")).to_be_visible()


def test_the_voice_keeps_its_button_until_the_network_is_known_to_be_gone(chain):
    page, held = chain("lid", "lip", "sip"), []
    page.route("**/api/**", lambda route: held.append(route))
    page.reload()  # a page that is already open may slip a request past the route
    with page.expect_request("**/api/**"):
        tap(page, 2, "p", "ok")
    expect(page.locator("#listen")).to_be_visible()
    expect(page.locator("#dictation")).to_be_hidden()
    held.pop().abort()
    expect(page.locator("#dictation")).to_be_visible()


def test_on_a_phone_a_long_note_hides_neither_the_rung_nor_the_tiles(chain):
    page = chain("lid", "lip", "sip", viewport={"width": 360, "height": 640}, note="Sit up. " * 60)
    tap(page, 2, "p", "ok")
    expect_boxes(page, "l", "i", "p")
    rung, dock = (page.locator(each).bounding_box() for each in ("#typing", ".dock"))
    assert 0 <= rung["y"] <= dock["y"] - rung["height"]
    for each in ("#offered", "#enter"):
        expect(page.locator(each)).to_be_in_viewport(ratio=1)


def test_the_hint_comes_after_half_a_minute_on_one_rung(chain):
    page = chain("lid", "lip", "sip")
    page.clock.install()
    tap(page, 2, "p", "ok")
    expect_boxes(page, "l", "i", "p")
    hint = page.locator("[data-action=hint]")
    expect(hint).to_be_hidden()
    page.clock.fast_forward(30_000)
    hint.tap()
    expect(page.locator("#result")).to_be_visible()
