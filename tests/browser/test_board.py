import pytest
from playwright.sync_api import expect

from classroom.answers.log import reopen
from classroom.answers.paper import enter_from_paper
from classroom.models import Entry, Submission
from tests.browser.climbing import enter, expect_ladder, press
from tests.browser.conftest import TABLET
from tests.factories import COLD_WARM, client_for, climb, make_assignment

PHONE = {"width": 360, "height": 480}


@pytest.fixture
def board(open_page, pupil):
    def board(assignment, **options):
        page = open_page(pupil, **options)
        page.goto(f"/my/assignments/{assignment.pk}/")
        expect(page.get_by_label("Your next word")).to_be_focused()
        return page

    return board


def logged():
    return list(Entry.objects.values_list("submission__pupil__first_name", "word"))


def test_a_pupil_climbs_by_keyboard_alone_and_a_reload_loses_nothing(board, assignment):
    page = board(assignment)
    page.keyboard.type("card\n")
    expect(page.locator("#verdict[role=status]")).to_contain_text("You changed 2 letters")
    page.keyboard.type("cord\ncard\ncare\n")
    expect_ladder(page, "cold", "cord", "card", "care")
    expect(page.locator(".rung .tile.changed")).to_have_text(["r", "a", "e"])
    page.get_by_role("button", name="Undo").press("Enter")
    expect_ladder(page, "cold", "cord", "card")
    page.get_by_role("button", name="Go back to cord").press("Enter")
    expect_ladder(page, "cold", "cord")
    page.reload()
    expect(page.get_by_label("Your next word")).to_be_focused()
    page.keyboard.type("word\nworm\nwarm\n")
    expect(page.get_by_role("heading", name="Right on par")).to_be_focused()
    expect(page.locator("#result")).to_contain_text("8 / 8")


def test_a_tablet_has_letters_on_the_screen_and_sharp_s_keeps_one_box(board, school_class):
    german = make_assignment(school_class, [["male", "maße"]], lexicon="de", keep_accents=True)
    page = board(german, viewport=TABLET, has_touch=True)
    for key in ["m", "a", "x", "Erase a letter", "ß", "e"]:
        page.get_by_role("button", name=key, exact=True).tap()
    expect(page.locator("#entry .tile")).to_have_text(list("maße"))
    page.get_by_role("button", name="Enter").tap()
    expect_ladder(page, "male", "maße")


def test_where_the_letters_are_filled_in_the_missing_one_is_enough(board, school_class):
    page = board(make_assignment(school_class, help_level="fill"))
    enter(page, "r")
    expect_ladder(page, "cold", "cord")


def test_words_wait_visibly_without_a_network_and_are_stored_once(board, assignment):
    page = board(assignment)
    page.context.set_offline(True)
    enter(page, "cord", "cxrd", "card")
    expect(page.locator("#offline-note")).to_be_visible()
    expect(page.locator(".pending .unseen")).to_have_text(["cord", "cxrd", "card"])
    assert logged() == []
    page.context.set_offline(False)
    expect_ladder(page, "cold", "cord", "card")
    expect(page.locator("#offline-note")).to_be_hidden()
    assert logged() == [("Ada", "cord"), ("Ada", "cxrd"), ("Ada", "card")]


def test_offline_the_board_notices_the_end_and_later_shows_the_first_slip(board, assignment):
    page = board(assignment, viewport=PHONE)
    page.context.set_offline(True)
    enter(page, "colm", "calm", "warm")
    expect(page.locator("#offline-note")).to_be_in_viewport(ratio=1)
    expect(page.locator("#status")).to_contain_text("You are at the end")
    page.context.set_offline(False)
    expect(page.locator("#verdict")).to_contain_text("“colm” is not in our word list")
    expect(page.get_by_label("Your next word")).to_have_value("colm")
    expect(page.get_by_label("Your next word")).to_be_focused()
    assert Entry.objects.exclude(faults="").get().word == "colm"


def test_offline_a_hint_costs_nothing_and_a_hand_in_is_acknowledged(board, school_class):
    page = board(make_assignment(school_class, mode="test"))
    page.context.set_offline(True)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#verdict")).to_contain_text("No hint without the network")
    enter(page, *COLD_WARM[1:])
    press(page, "Hand in")
    expect(page.locator("#status")).to_contain_text("Handed in.")
    page.context.set_offline(False)
    expect(page.locator("#result")).to_contain_text("8 / 8")


def test_a_double_tap_takes_one_hint(board, assignment):
    page = board(assignment)
    box = page.get_by_role("button", name="Hint").bounding_box()
    with page.expect_response("**/events/"):
        page.mouse.click(box["x"] + 9, box["y"] + 9)
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    enter(page, "word")
    expect_ladder(page, "cold", "cord", "word")
    assert Submission.objects.get().hints == 1


def test_a_double_press_undoes_one_word_and_counts_one_fault(board, assignment, pupil):
    climb(assignment.puzzles.get(), pupil, "cord", "card")
    page = board(assignment)
    # Every press comes at the same moment, however slow the machine.
    page.evaluate("() => { Object.defineProperty(Event.prototype, 'timeStamp', {value: 1}) }")
    page.get_by_role("button", name="Undo").dblclick()
    enter(page, "cxrd")
    expect(page.locator("#entry.refused")).to_be_visible()
    page.keyboard.press("Enter")
    enter(page, "word")
    expect_ladder(page, "cold", "cord", "word")
    assert Entry.objects.filter(word="cxrd").count() == 1


def test_a_pupil_mends_each_wrong_word_of_a_reopened_sheet(open_page, school_class, pupil):
    clues = make_assignment(school_class, clues=["A", "B", "C", "D"], kind="clue")
    reopen(enter_from_paper(clues.puzzles.get(), pupil, "cord cart wart"))
    page = open_page(pupil)
    page.goto(f"/my/assignments/{clues.pk}/")
    press(page, "Change cart")
    enter(page, "card")
    expect_ladder(page, "cold", "cord", "card", "wart", "warm")
    press(page, "Change wart")
    enter(page, "ward")
    expect(page.locator("#result")).to_contain_text("3 / 3")


@pytest.mark.parametrize("kind", ["carroll", "clue"])
def test_a_double_enter_on_the_last_word_hands_no_test_in(board, school_class, kind):
    key = ["cat", "cot"]
    page = board(make_assignment(school_class, [key], ["A bed"], kind=kind, mode="test"))
    enter(page, "cot")
    expect(page.get_by_text("Look your ladder over")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Hand in")).to_be_enabled()
    assert not Entry.objects.filter(kind="hand_in").exists()


def test_a_clue_s_verdict_covers_no_rung_on_a_tablet_held_sideways(board, school_class):
    key = ["cat", "cot", "dot", "dog", "log", "leg", "let", "pet", "pen", "hen"]
    clued = make_assignment(school_class, [key], ["A clue"] * 9, kind="clue")
    page = board(clued, viewport={"width": 1024, "height": 768}, has_touch=True)
    enter(page, "cut")
    expect(page.locator("#verdict .notice.error")).to_be_in_viewport(ratio=1)
    verdict = page.locator("#verdict .notice").bounding_box()
    for word in page.locator(".rung .word").all():
        box = word.bounding_box()
        assert (
            box["y"] + box["height"] <= verdict["y"] or box["y"] >= verdict["y"] + verdict["height"]
        )


def test_a_word_whose_acknowledgement_was_lost_is_not_stored_twice(board, assignment):
    page = board(assignment)
    page.route("**/events/", lambda route: (route.fetch(), route.abort()), times=1)
    enter(page, "cord")
    expect(page.locator("#offline-note")).to_be_visible()
    expect_ladder(page, "cold", "cord")
    assert logged() == [("Ada", "cord")]


def test_waiting_words_reach_their_pupil_while_another_uses_the_tablet(
    board, assignment, classmate, live_server
):
    page = board(assignment)
    tablet = page.context
    tablet.set_offline(True)
    enter(page, "cord", "card")
    expect(page.locator("#offline-note")).to_be_visible()
    page.close()
    tablet.set_offline(False)
    session = client_for(classmate).cookies["sessionid"].value
    tablet.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page = tablet.new_page()
    with page.expect_response("**/outbox/"):
        page.goto(f"/my/assignments/{assignment.pk}/")
    enter(page, "bold")
    expect_ladder(page, "cold", "bold")
    assert logged() == [("Ada", "cord"), ("Ada", "card"), ("Ben", "bold")]
    assert page.evaluate("Object.keys(localStorage)") == ["laddergram.pupil"]


def test_the_last_pupil_s_tabs_give_way_to_the_next_pupil(open_page, pupil, classmate):
    left_behind = open_page(pupil)
    left_behind.goto("/my/")
    expect(left_behind.get_by_role("heading", level=1)).to_contain_text("Ada")
    left_behind.context.new_page().goto(f"/card/{classmate.card_token}/")
    expect(left_behind.get_by_role("heading", level=1)).to_contain_text("Ben")


def test_a_test_loses_no_word_when_another_tab_delivers_the_one_before(board, school_class):
    page = board(make_assignment(school_class, mode="test"))
    page.route("**/events/", lambda route: route.abort())
    enter(page, "cord")
    other_tab = page.context.new_page()
    other_tab.goto("/my/")
    other_tab.wait_for_function("() => localStorage.length === 1")
    other_tab.close()
    enter(page, "card")
    page.unroute("**/events/")
    expect_ladder(page, "cold", "cord", "card")


def test_hand_in_first_enters_a_word_that_is_only_typed(board, school_class):
    page = board(make_assignment(school_class, mode="test"))
    enter(page, "cord", "card", "ward")
    page.keyboard.type("warm")
    page.get_by_role("button", name="Hand in").click()
    expect_ladder(page, *COLD_WARM)
    page.get_by_role("button", name="Hand in").click()
    expect(page.locator("#result")).to_contain_text("8 / 8")


def test_a_word_typed_after_the_session_ended_is_still_stored(board, assignment):
    page = board(assignment)
    page.context.clear_cookies(name="sessionid")
    enter(page, "cord")
    page.wait_for_url("**/join/**")
    assert logged() == [("Ada", "cord")]


def test_two_devices_cannot_corrupt_a_ladder_and_two_tabs_keep_in_step(board, assignment):
    first, other_device = board(assignment), board(assignment)
    second_tab = first.context.new_page()
    second_tab.goto(first.url)
    enter(first, "cord", "card")
    expect_ladder(second_tab, "cold", "cord", "card")
    enter(other_device, "bold")
    expect_ladder(other_device, "cold", "cord", "card")
    assert Submission.objects.get().ladder == ["cold", "cord", "card"]


def test_a_test_gives_nothing_away_until_the_hand_in(board, school_class):
    page = board(make_assignment(school_class, mode="test", hints=False))
    enter(page, "cord", "cxrd", "card", "ward", "warm")
    expect_ladder(page, "cold", "cord", "cxrd", *COLD_WARM[2:])
    expect(page.locator(".faulty, .notice.error, .notice.success")).to_have_count(0)
    expect(page.locator("#result")).to_be_hidden()
    page.get_by_role("button", name="Hand in").click()
    expect(page.locator(".faulty")).to_contain_text("“cxrd” is not in our word list")
    expect(page.locator("#result")).to_contain_text("3 / 8")


def test_a_clue_can_be_skipped_and_come_back_to(board, school_class):
    clues = ["A baby’s bed", "A tiny spot", "It barks"]
    key = ["cat", "cot", "dot", "dog"]
    page = board(make_assignment(school_class, [key], clues, kind="clue", hide_end=True))
    page.get_by_role("button", name="Skip").click()
    expect(page.locator("#entry-clue")).to_have_text("A tiny spot")
    enter(page, "hot")
    expect(page.locator("#verdict")).to_contain_text("a good word, but not the one in the clue")
    expect(page.locator("#entry-clue")).to_have_text("A tiny spot")
    enter(page, "dot", "dog")
    expect(page.locator("#entry-clue")).to_have_text("A baby’s bed")
    enter(page, "cot")
    expect(page.locator("#result")).to_contain_text("3 / 3")


VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => [{ lang: "en-US", localService: %s }];
speechSynthesis.speak = (utterance) => said.push(utterance.text);
"""


@pytest.mark.parametrize("local", [True, False])
def test_a_chain_is_spoken_only_by_a_voice_on_the_device(open_page, pupil, school_class, local):
    graphemes = ["c", "a", "p", "a-e", "sh"]
    chain = make_assignment(school_class, [["cap", "cape"]], kind="phonics", graphemes=graphemes)
    page = open_page(pupil)
    page.add_init_script(VOICES % str(local).lower())
    page.goto(f"/my/assignments/{chain.pk}/")
    if local:
        page.get_by_role("button", name="Hear the word").click()
    else:
        expect(page.get_by_text("Your teacher will say the word.")).to_be_visible()
    assert set(page.evaluate("said")) == ({"cape"} if local else set())
    for tile in ["c", "a–e", "p"]:
        page.get_by_role("button", name=tile, exact=True).click()
    expect(page.locator("#entry .tile")).to_have_text(list("cape"))
    page.get_by_role("button", name="Enter").click()
    expect(page.locator("#result")).to_contain_text("Every word is right")


# 640 by 400 is a laptop at 200% zoom.
@pytest.mark.parametrize("size", [(320, 568), (640, 400)])
def test_the_board_fits_a_small_screen_with_targets_of_44_pixels(board, school_class, size):
    viewport = dict(zip(["width", "height"], size, strict=True))
    key = ["planet", "planes", "plates"]
    page = board(make_assignment(school_class, [key]), viewport=viewport)
    enter(page, "planes")
    expect_ladder(page, "planet", "planes")
    page.get_by_role("button", name="Letters on the screen").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    boxes = [button.bounding_box() for button in page.locator("#board button:visible").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


@pytest.mark.parametrize("size", [(768, 1024), (1024, 700)])
def test_on_a_tablet_the_rung_and_its_verdict_stay_in_sight(board, school_class, pupil, size):
    viewport = dict(zip(["width", "height"], size, strict=True))
    words = ["bal", "cal", "mal", "mer", "fer", "ver", "vie", "pie", "oie", "lie"]
    french = make_assignment(
        school_class, [["sel", "tel"]], lexicon="fr", mode="test", moves=["add", "rearrange"]
    )
    climb(french.puzzles.get(), pupil, *words)
    page = board(french, viewport=viewport, has_touch=True)
    field = page.get_by_label("Your next word")
    on_top = """field => {
        const { x, width, bottom } = field.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, bottom - 1) === field;
    }"""
    assert field.evaluate(on_top)
    enter(page, "lit")
    expect(page.locator("#verdict .notice")).to_be_in_viewport(ratio=1)
    assert field.evaluate(on_top)
