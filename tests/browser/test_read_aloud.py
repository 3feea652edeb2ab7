"""Hearing a pupil's pages, with a stand-in for the device's voices."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.climbing import enter, press
from tests.factories import make_assignment

VOICES = {"Samantha": "en-US", "Karen": "en-AU", "Albert": "en-US", "Anna": "de-DE"}
# Like a real one, it queues, and loses what is cancelled. `heard` has what was said to its end.
SYNTHESIS = """(voices, needsTap) => {
  let waiting = [], timer;
  window.heard = [];
  for (const name of ["click", "keydown"]) addEventListener(name, () => (needsTap = false), true);
  function next() {
    waiting[0].onstart?.();
    timer = setTimeout(() => {
      const utterance = waiting.shift();
      heard.push(`${utterance.voice.name}: ${utterance.text}`);
      utterance.onend?.();
      if (waiting.length) next();
    }, 20);
  }
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  speechSynthesis.getVoices = () =>
    Object.entries(voices).map(([name, lang]) => ({ name, lang, localService: true }));
  speechSynthesis.cancel = () => { waiting = []; clearTimeout(timer); };
  speechSynthesis.speak = (utterance) => {
    if (!needsTap && waiting.push(utterance) === 1) timer = setTimeout(next);
  };
}"""
CHAIN = {"kind": "phonics", "graphemes": list("catpohm")}


@pytest.fixture
def visit(open_page):
    def visit(user, address, voices=VOICES, needs_tap=False, **options):
        page = open_page(user, **options)
        page.add_init_script(f"({SYNTHESIS})({json.dumps(voices)}, {json.dumps(needs_tap)})")
        page.goto(address if isinstance(address, str) else f"/my/assignments/{address.pk}/")
        return page

    return visit


@pytest.fixture
def automatic(school_class):
    school_class.read_aloud = True
    school_class.save()


def heard_until(page, last):
    """All that was said since the last call, once something has ended with `last`."""
    page.wait_for_function("(last) => heard.some((said) => said.endsWith(last))", arg=last)
    return page.evaluate("heard.splice(0)")


def hear_page(page):
    press(page, "Hear this page")
    return heard_until(page, "Tab key.")


def test_the_speaker_reads_the_task_and_the_clue_each_in_its_language(visit, pupil, school_class):
    clues = ["Die ___ frisst Käse.", "Ein Insekt"]
    key = ["haus", "maus", "laus"]
    page = visit(pupil, make_assignment(school_class, [key], clues, kind="clue", lexicon="de"))
    said = hear_page(page)
    assert said[:5] == [
        "Samantha: Warm up",
        "Samantha: Read the clue, then change the word above to make the answer.",
        "Anna: Die",
        "Samantha: blank",
        "Anna: frisst Käse.",
    ]
    assert {"Samantha: Enter", "Samantha: Skip", "Samantha: Sign out"} <= set(said)
    page.get_by_text("Ein Insekt").click()
    assert heard_until(page, "Insekt") == ["Anna: Ein Insekt"]


def test_a_button_is_heard_and_not_pressed_by_holding_it_or_by_tab(visit, pupil, school_class):
    page = visit(None, f"/join/{school_class.code}/")
    assert {"Samantha: Tap your name", "Samantha: Ada"} <= set(hear_page(page))
    name = page.get_by_role("link", name="Ada")
    name.hover()
    page.mouse.down()
    assert heard_until(page, "Ada") == ["Samantha: Ada"]
    page.mouse.up()
    page.keyboard.press("Shift+Tab")
    assert heard_until(page, "class") == ["Samantha: Not my class"]
    name.click()
    expect(page.get_by_role("heading", name="Hello, Ada!")).to_be_visible()


def test_a_finger_that_stays_on_hint_takes_no_hint(visit, pupil, school_class, automatic):
    page = visit(pupil, make_assignment(school_class), has_touch=True)
    heard_until(page, "upward from it.")
    hint = page.get_by_role("button", name="Hint")
    box = hint.bounding_box()
    touch = page.context.new_cdp_session(page)
    finger = [{"x": box["x"] + 9, "y": box["y"] + 9}]
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    assert heard_until(page, "mark.") == ["Samantha: Hint, A hint costs one mark."]
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    enter(page, "cord")
    heard_until(page, "fits.")
    assert pupil.submissions.get().hints == 0


@pytest.mark.parametrize("kind", [CHAIN, {"kind": "spelling", "clues": ["", ""]}])
def test_the_verdict_is_heard_out_before_the_next_word(visit, pupil, school_class, automatic, kind):
    page = visit(pupil, make_assignment(school_class, [["cat", "cap", "map"]], **kind))
    assert heard_until(page, ": cap")[0] == "Samantha: Warm up"
    for _again in range(2):
        enter(page, "hat")
        page.wait_for_function("() => heard.length > 1 && heard.at(-1).endsWith(': cap')")
        said = page.evaluate("heard.splice(0)")
        assert said[0] == f"Samantha: {page.locator('#verdict').inner_text().strip()}"
        assert "Samantha: map" not in said
        page.wait_for_timeout(400)  # or it is taken for a double Enter
    enter(page, "cap")
    said = heard_until(page, ": map")
    assert (said[0], said[-1]) == ("Samantha: Yes, “cap” fits.", "Samantha: map")
    enter(page, "map")
    assert any("out of" in each for each in heard_until(page, "Back to my ladders"))


def test_a_silent_browser_catches_up_at_the_first_tap(visit, pupil, school_class, automatic):
    chain = make_assignment(school_class, [["cat", "cap"]], **CHAIN)
    page = visit(pupil, chain, needs_tap=True)
    expect(page.locator("#speaker.inviting")).to_be_visible()
    press(page, "p")
    assert heard_until(page, ": cap")[0] == "Samantha: Warm up"
    expect(page.locator("#speaker.inviting")).to_have_count(0)


def test_nothing_gives_a_word_to_read_or_a_slip_in_a_test_away(visit, pupil, school_class):
    key = ["cat", "cap", "map", "mop"]
    test = make_assignment(school_class, [key], reading_steps=True, mode="test", **CHAIN)
    page = visit(pupil, test)
    assert "Samantha: cap" in hear_page(page)
    enter(page, "cap")
    expect(page.locator("#reading")).to_be_visible()
    said = hear_page(page)
    assert "Samantha: Spoken word 1" in said
    for word in page.locator(".rungs .word:visible").all():
        word.click(force=True)
    said += hear_page(page)
    assert [each for each in said if "cap" in each or "map" in each] == []


def test_a_picture_password_is_not_told_to_the_room(visit, pupil, school_class, automatic):
    page = visit(None, f"/join/{school_class.code}/{pupil.pk}/")
    heard_until(page, "Tap your three pictures, in order.")
    picture = page.locator(".pictures button").first
    picture.click(delay=700)
    expect(page.locator(".slot img")).to_have_count(1)
    assert picture.inner_text().strip() not in " ".join(hear_page(page))


def test_there_is_no_speaker_without_a_voice_nor_on_a_teachers_page(visit, pupil, teacher):
    expect(visit(pupil, "/my/").locator("#speaker")).to_be_visible()
    expect(visit(pupil, "/my/", {"Albert": "en-US"}).locator("#speaker")).to_be_hidden()
    expect(visit(teacher, "/classes/").locator("#speaker")).to_be_hidden()


def test_the_teacher_hears_and_picks_the_voice(visit, teacher, pupil, school_class):
    settings = f"/classes/{school_class.pk}/settings/"
    page = visit(teacher, settings)
    voice = page.get_by_label("Voice")
    expect(voice.locator("option")).to_have_text(["The device’s best", "Samantha", "Karen"])
    press(page, "Hear it")
    assert heard_until(page, "it.") == ["Samantha: Listen to the word, then build it."]
    voice.select_option("Karen")
    assert heard_until(page, "it.") == ["Karen: Listen to the word, then build it."]
    press(page, "Save these")
    expect(page.get_by_text("The settings are saved.")).to_be_visible()

    laptop = visit(teacher, settings, {})
    expect(laptop.locator("#id_voice :checked")).to_have_text("Karen (not on this device)")
    expect(laptop.get_by_role("button", name="Hear it")).to_be_hidden()
    press(laptop, "Save these")
    expect(laptop.get_by_text("The settings are saved.")).to_be_visible()

    chain = make_assignment(school_class, [["cat", "cap"]], **CHAIN)
    assert heard_until(visit(pupil, chain), "cap") == ["Karen: cap"]
    assert heard_until(visit(pupil, chain, {"Zira": "en-US"}), "cap") == ["Zira: cap"]
