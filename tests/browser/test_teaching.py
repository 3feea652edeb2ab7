"""Teaching from the front, by keyboard alone."""

import pytest
from playwright.sync_api import expect

from classroom.kinds import KINDS
from classroom.models import Submission
from tests.browser.accessibility import assert_accessible
from tests.factories import COLD_WARM, make_assignment, make_class, make_teacher

VOICE = """
window.said = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => [{ name: "Plain", voiceURI: "plain", lang: "en-US", localService: true }],
  cancel() {},
  speak(utterance) { said.push(utterance.text); utterance.onend?.(); },
} });
"""
KEY = ["cat", "hat", "bat", "bag", "big"]
TALL = "head heal teal tell tall tale tile time lime line lane land sand"


@pytest.fixture
def robins(transactional_db):
    return make_class(make_teacher("Okafor"))


def rung(page, position):
    return page.locator("#rungs li").nth(position)


def expect_word(page, position, word):
    expect(rung(page, position).locator(".tile:not(.ghost):visible")).to_have_text(list(word))


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_is_taught_by_keyboard_alone(open_page, robins, name):
    kind = KINDS[name]
    clues = ["On your head", "", "", ""] if name == "clue" else []
    graphemes = list("cathbgi") if kind.by_sound else []
    assignment = make_assignment(robins, [KEY, KEY[::-1]], clues, kind=name, graphemes=graphemes)
    page = open_page(robins.teachers.get())
    page.add_init_script(VOICE)
    page.goto(assignment.get_absolute_url())
    page.get_by_role("link", name="Teach").first.press("Enter")
    expect(page.locator(".asked")).to_be_visible()
    assert "hat" not in page.locator("main").inner_text().split()
    if clues:
        expect(page.locator("#clue")).to_have_text(clues[0])
    elif name == "picture":
        expect(page.locator("#picture")).to_be_visible()
    elif not kind.any_route:
        page.wait_for_function("() => said.includes('hat')")

    page.keyboard.press("Space")
    expect_word(page, 1, "hat")
    expect(rung(page, 1).locator(".changed:not(.ghost)")).to_have_text("h")
    page.keyboard.type("bxt\n")
    expect(page.locator("#verdict .error")).to_be_visible()
    page.keyboard.type("bat\n")
    expect(page.locator("#verdict")).to_have_text("Yes, “bat” fits.")
    page.keyboard.press("PageUp")
    expect(rung(page, 2)).to_have_class("asked")
    page.keyboard.press("PageDown")
    page.reload()
    expect_word(page, 2, "bat")
    assert_accessible(page)
    page.keyboard.press("ArrowRight")
    if name != "clue":  # which gives its last word
        page.keyboard.type("big\n")
    expect(page.locator("#clue")).to_have_text("We made it!")
    page.keyboard.press("Space")
    expect_word(page, 0, "big")
    assert not Submission.objects.exists()


def test_a_guest_teaches_her_worksheet_and_finds_it_again(open_page):
    page = open_page()
    page.goto("/worksheet/?start=cold&end=warm&lexicon=en")
    page.get_by_role("button", name="Teach", exact=True).press("Enter")
    expect_word(page, 0, "cold")
    page.keyboard.type("shit")
    expect_word(page, 1, "••••")
    expect(page.locator("#call [name=word]")).to_have_css("color", "rgba(0, 0, 0, 0)")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("We don’t use that word here.")
    page.keyboard.type("hold\n")
    expect_word(page, 1, "hold")

    page.context.set_offline(True)
    page.keyboard.type("held\n")
    expect(page.locator("#verdict")).to_contain_text("could not be marked")
    while page.locator(".asked").count():
        page.keyboard.press("Space")
    expect_word(page, -1, "warm")
    page.context.set_offline(False)
    page.get_by_role("link", name="Close").press("Enter")
    expect(page.locator("[name=start]")).to_have_value("cold")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_tiles_move_unless_motion_is_reduced(open_page, robins, motion):
    make_assignment(robins, [COLD_WARM])
    page = open_page(robins.teachers.get(), reduced_motion=motion)
    page.goto(robins.get_absolute_url())
    page.get_by_role("link", name="Today").click()
    expect_word(page, 0, "cold")
    moving = page.evaluate("() => (forward.click(), document.getAnimations().length)")
    assert bool(moving) == (motion != "reduce")
    expect(page.locator(".gone:not(.ghost)")).to_have_text("l")


def test_tall_ladders_and_long_words_stay_large_and_in_sight(open_page, robins):
    page = open_page(robins.teachers.get(), {"width": 1024, "height": 768}, reduced_motion="reduce")
    spelling = ["", *["responsibility", "accommodate"] * 4]
    for kind, key in (("carroll", TALL.split()), ("spelling", spelling)):
        page.goto(f"/assignments/{make_assignment(robins, [key], kind=kind).pk}/teach/")
        for word in key[1:-1]:
            page.keyboard.press("Space")
            latest = page.locator("#rungs li:has(+ .asked) .word")
            expect(latest).to_contain_text(word)
            for each in (latest, page.locator(".asked .word")):
                expect(each).to_be_in_viewport(ratio=0.99)
                assert each.bounding_box()["height"] >= 70
