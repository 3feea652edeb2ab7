"""A picture ladder, climbed by a child who reads nothing."""

from pathlib import PurePath

import pytest
from playwright.sync_api import expect

from ladders.pictures import pictures_of
from tests.browser.climbing import expect_ladder
from tests.browser.conftest import TABLET
from tests.browser.test_board import VOICES
from tests.factories import make_assignment

VOICE = VOICES % "true"
NO_VOICE = "speechSynthesis.getVoices = () => [];"


def board_of(open_page, pupil, key, script, **options):
    assignment = make_assignment(pupil.school_class, [key], kind="picture", **options)
    page = open_page(pupil, viewport=TABLET, has_touch=True)
    page.add_init_script(script)
    page.goto("/my/")
    page.locator(f"a[href*='/{assignment.pk}/']").first.click()
    return page


@pytest.mark.parametrize(
    ("lexicon", "ladder"), [("en", "hat cat car star"), ("de", "hase nase käse")]
)
def test_the_pictures_alone_lead_to_the_top(open_page, pupil, lexicon, ladder):
    key = ladder.split()
    page = board_of(open_page, pupil, key, NO_VOICE, lexicon=lexicon, keep_accents=True)
    word_of = {name: word for word, name in pictures_of(lexicon).items()}
    for done in range(1, len(key)):
        expect_ladder(page, *key[:done])
        picture = page.locator("#entry .rung-picture img")
        expect(picture).to_be_visible()
        expect(picture).not_to_have_js_property("naturalWidth", 0)
        expect(page.locator("#dictation")).to_be_hidden()
        for letter in word_of[PurePath(picture.get_attribute("src")).stem]:
            page.locator(f"#offered [data-grapheme={letter}]").first.tap()
        page.locator("[form=entry]").tap()
    expect(page.locator("#result.solved")).to_contain_text(f"{len(key) - 1} / {len(key) - 1}")


def test_a_picture_is_silent_until_it_is_tapped_and_does_not_spell_its_word(open_page, pupil):
    page = board_of(open_page, pupil, ["coat", "goat"], VOICE, mode="test")
    picture = page.locator("#entry .rung-picture")
    expect(picture).to_be_visible()
    assert page.evaluate("said") == []
    assert "goat" not in page.locator("#board").inner_html()
    picture.tap()
    page.wait_for_function("() => said.includes('goat')")


def test_the_task_speaks_of_a_picture_only_where_there_is_one(open_page, pupil):
    page = board_of(open_page, pupil, ["cat", "sat", "hat"], VOICE)
    task = page.locator(".task p:visible").first
    expect(task).to_have_text("Listen to the word, then build it.")
    page.keyboard.type("sat\n")
    expect(task).to_have_text("Look at the picture, then build its word.")
