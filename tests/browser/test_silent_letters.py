"""A French sound chain on the pupil's board, with its silent letters."""

from playwright.sync_api import expect

from ladders.phonics.french import FRENCH_PHONICS
from tests.browser.climbing import press
from tests.browser.conftest import TABLET
from tests.factories import make_assignment


def test_silent_boxes_are_marked_before_and_after_they_are_filled(open_page, pupil):
    make_assignment(
        pupil.school_class,
        keys=[("poule", "boule", "bouche", "mouche")],
        kind="phonics",
        lexicon="fr",
        graphemes=list(FRENCH_PHONICS.stages[3].graphemes),
    )
    board = open_page(pupil, viewport=TABLET)
    board.goto("/my/")
    board.get_by_role("link", name="Start").click()
    expect(board.locator("#entry .tile").nth(3)).to_contain_class("silent")
    expect(board.locator("#entry .word")).to_contain_text("silent e")  # carried down
    for grapheme in ("b", "ou", "l", "e"):
        press(board.get_by_role("group", name="Sound tiles"), grapheme)
    press(board, "Enter")
    written = board.locator(".rung:not(.pending, #typing) .word", has_text="boule")
    expect(written.locator(".tile.silent")).to_have_text(["e"])
    expect(written).to_contain_text("silent e")
