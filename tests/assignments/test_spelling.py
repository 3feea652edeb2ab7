"""Spelling sets: every word of hers is asked for, marked, printed and reported."""

import pytest
from django.core.exceptions import ValidationError

from classroom.answers.paper import enter_from_paper
from classroom.answers.pupil_board import board_of
from classroom.assignments import ladder_edits, lifecycle
from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.options import change_options
from classroom.assignments.spelling_lists import offered_lists
from classroom.assignments.spelling_sets import checked_spelling_words, listed_words, plan_set
from classroom.errors import Conflict
from classroom.jobs.runner import drain
from classroom.kinds.spelling import kept_letters
from classroom.models import Assignment
from classroom.printing.forms import AssignmentPrintForm
from classroom.printing.orders import Order
from ladders import Rules, load_lexicon, spelling_lists, spelling_rules
from tests.assignments.conftest import FORM, url
from tests.factories import client_for, climb, make_assignment

WORDS = ["action", "station", "address", "caught", "February", "don't", "ice-cream"]
LADDER = ["act", "action", "station"]
LIST = ["", "February", "don't", "ice-cream"]
RULES = spelling_rules(Rules(load_lexicon("en-GB")))


def spelling(words):
    return LadderRequest("spelling", words=list(words), steps=3, seed=1)


def answers(assignment, pupil=None):
    return [word for puzzle in assignment.puzzles.filter(pupil=pupil) for word in puzzle.key[1:]]


def set_of(school_class, key, **options):
    assignment = make_assignment(
        school_class, [key], [""] * len(key[1:]), kind="spelling", **options
    )
    return assignment.puzzles.get()


def standing(rung):
    return "".join(tile["text"] or "_" for tile in rung["tiles"])


def printed(assignment, **options):
    options = AssignmentPrintForm(None, assignment).defaults() | options
    pages = Order.for_assignment(assignment, options, "").printout().pages
    return [" ".join(line for text in page.texts for line in text.lines) for page in pages]


def test_a_pasted_list_keeps_its_capitals_and_signs():
    text = "1. February\n2. don’t, ice‑cream; accident(ally) busy/business 'café' girls’"
    assert listed_words(text) == [
        *("February", "don't", "ice-cream", "accident", "accidentally"),
        *("busy", "business", "café", "girls'"),
    ]


def test_every_word_is_an_answer_and_none_waits_for_a_clue(browser, school_class, teacher):
    form = FORM | {"kind": "spelling", "source": "spelling", "spelling": " ".join(WORDS)}
    browser.post(url("assignment-new", school_class), form)
    drain()
    assignment = Assignment.objects.get()
    assert set(WORDS) <= set(answers(assignment))
    assert not {puzzle.start for puzzle in assignment.puzzles.all()} & set(WORDS)
    assert assignment.puzzles.last().key == LIST
    assert lifecycle.obstacle(assignment) is None
    page = browser.get(assignment.get_absolute_url()).text
    assert page.count("pupils hear and spell") == 1
    assert "Needs clues" not in page


def test_she_can_write_a_clue_for_a_dictated_word_and_it_is_kept(draft, teacher):
    first = draft(spelling(["tin", "February"]), kind="spelling")
    ladder_edits.write_clues(teacher, first, {first.puzzles.last().pk: {"February": "Month two."}})
    assert draft(spelling(["tin", "February"]), kind="spelling").puzzles.last().clues == [
        "Month two."
    ]


@pytest.mark.parametrize("room", [1, 3, 20])
def test_no_word_is_lost_to_the_limit_of_ladders(room):
    words = next(each for each in spelling_lists("en-GB") if each.name == "years-3-4").words[:100]
    ladders = plan_set(RULES, words, steps=3, seed=1, room=room).ladders
    assert len(ladders) <= room
    assert set(words) <= {word for ladder in ladders for word in ladder.key[1:]}


def test_no_word_is_lost_to_a_swap_a_repair_or_own_ladders(draft, teacher, pupils):
    assignment = draft(spelling(WORDS), kind="spelling", own_ladders=True)
    for puzzle in assignment.puzzles.filter(pupil=None):
        ladder_edits.swap(teacher, puzzle)
    drain()
    others = {w for puzzle in assignment.puzzles.all() for w in puzzle.key} - {"", *WORDS}
    change_options(teacher, assignment, {"avoid": sorted(others)})
    drain()
    for pupil in (None, *pupils):
        assert set(WORDS) <= set(answers(assignment, pupil))
    assert not others & {word for puzzle in assignment.puzzles.all() for word in puzzle.key}


def test_a_word_that_she_lists_outranks_her_avoid_list(draft, teacher):
    assignment = draft(spelling(["caught"]), kind="spelling", avoid=["caught"])
    lifecycle.assign(teacher, assignment)
    change_options(teacher, assignment, {"level": "common"})
    drain()
    assert answers(assignment) == ["caught"]


def test_she_is_told_of_a_slip_in_her_list_and_can_mend_it(draft, browser, teacher):
    assignment = draft(spelling(["action", "neccessary"]), kind="spelling")
    ladder, words = assignment.puzzles.all()
    assert "Check your spelling of: neccessary." in browser.get(assignment.get_absolute_url()).text
    browser.post(url("puzzle-change", words), {"key": "necessary ice-cream"})
    assert assignment.puzzles.last().key == ["", "necessary", "ice-cream"]
    with pytest.raises(ValidationError):
        ladder_edits.choose_key(teacher, words, ["shit"])
    with pytest.raises(Conflict):
        ladder_edits.choose_key(teacher, ladder, ["cat", "cot"])


@pytest.mark.parametrize("words", [[], ["12"], ["a" * 31]])
def test_a_list_that_cannot_be_set_is_refused(draft, words):
    with pytest.raises(ValidationError):
        draft(spelling(words), kind="spelling")


def test_a_long_list_goes_on_where_the_class_left_off(draft, school_class):
    def next_words():
        lists = offered_lists("en-GB", school_class)
        return next(each for each in lists if each.name == "years-3-4")

    draft(spelling(next_words().next_words), kind="spelling")
    assert next_words().next_words == next_words().words[10:20]


@pytest.mark.parametrize(
    ("key", "options", "rows"),
    [
        (LADDER, {}, ["act___", "___t___"]),
        (LADDER, {"known": [True, True]}, ["act___", "___tion"]),
        (LADDER, {"fill": True}, ["act___", "___tion"]),
        (["act", "action", "actions"], {"fill": True}, ["act___", "act____"]),
        (["station", "stat"], {}, ["____"]),
    ],
)
def test_kept_letters_give_no_answer_away(key, options, rows):
    kept = kept_letters(RULES, key, **options)
    assert ["".join(box or "_" for box in row) for row in kept] == rows


@pytest.mark.parametrize(("mode", "letters"), [("practice", "___tion"), ("test", "___t___")])
def test_more_letters_stand_once_the_word_above_is_known_right(school_class, pupil, mode, letters):
    work = climb(set_of(school_class, LADDER, mode=mode), pupil, "action")
    assert standing(board_of(work, pupil)["rungs"][2]) == letters


def test_case_and_curly_apostrophes_do_not_count_but_spelling_does(school_class, pupil):
    work = climb(set_of(school_class, LIST), pupil, "february", "dont", "don’t", "<hint>")
    assert (work.ladder, work.first_tries) == (LIST, ["", "right", "wrong", "hint"])
    assert (work.marks, work.full_marks) == (2, 3)
    assert standing(board_of(work, pupil)["rungs"][1]) == "February"


@pytest.mark.parametrize(("typed", "kept"), [("febuary", "febuary"), ("shit", ""), ("shitt", "")])
def test_a_verdict_is_about_spelling_and_repeats_no_rude_word(school_class, pupil, typed, kept):
    work = climb(set_of(school_class, LIST), pupil, typed)
    verdict = board_of(work, pupil, list(work.entries.all()))["verdict"]
    assert verdict["word"] == kept
    assert typed not in verdict["text"]
    assert "word list" not in verdict["text"]


def test_a_test_lets_a_long_misspelling_stand(school_class, pupil):
    puzzle = set_of(school_class, ["", "responsibilities"], mode="test")
    assert climb(puzzle, pupil, "responsabilities").faults == [[], ["misspelt"]]


def test_the_keys_on_screen_can_type_every_word(school_class, pupil):
    puzzle = set_of(school_class, [*LIST, "café"])
    page = client_for(pupil).get(url("my-ladder", puzzle.assignment, 1))
    assert set("'-é") <= set(page.context["keyboard"])


def test_a_sheet_is_typed_in_and_its_misspellings_are_reported(school_class, pupil, api, browser):
    puzzle = set_of(school_class, LIST)
    assert enter_from_paper(puzzle, pupil, "Febuary ? ice-cream").marks == 1
    missed = [
        {"word": "don't", "asked": 1, "pupils": [pupil.pk], "spellings": []},
        {
            "word": "February",
            "asked": 1,
            "pupils": [pupil.pk],
            "spellings": [{"spelling": "febuary", "times": 1}],
        },
    ]
    assert api("get", f"assignments/{puzzle.assignment_id}/spelling/")["missed"] == missed
    assert api("get", f"classes/{school_class.pk}/report/")["missed_words"] == missed
    for page in (url("assignment-answers", puzzle.assignment), url("pupil-report", pupil)):
        assert "febuary" in browser.get(page).text


def test_the_api_sets_a_list_as_she_typed_it(api, school_class):
    lists = api("get", f"classes/{school_class.pk}/spelling-lists/")["results"]
    body = {"kind": "spelling", "ladders": {"source": "spelling", "words": WORDS}}
    made = api("post", f"classes/{school_class.pk}/assignments/", body, format="json", expect=201)
    assert len(lists[0]["next_words"]) == 10
    assert made["missed_words_return"]
    assert api("get", f"assignments/{made['id']}/spelling/")["dictated"] == LIST[1:]


@pytest.mark.parametrize("large_print", [False, True])
def test_the_sheet_fits_long_words_and_only_the_key_has_answers(school_class, large_print):
    long = ["characteristic", "characteristics"]
    clue = "The things that make a person or a place what they are, and unlike any other one."
    assignment = make_assignment(school_class, [LADDER, long, LIST], [clue], kind="spelling")
    pages = printed(assignment, pack=False, large_print=large_print)
    sheet, key = " ".join(pages[:-1]), pages[-1]
    assert "Listen to word 2." in sheet
    for word in ("action", "station", "characteristics", *LIST[1:]):
        assert word in key
        assert word not in sheet
    assert "Say: “station”." in key


@pytest.mark.parametrize(
    ("word", "typed", "is_shown"),
    [
        ("embarrass", "embarass", True),
        ("conscious", "consious", True),
        ("class", "assface", False),
        ("shirt", "shitt", False),
    ],
)
def test_an_honest_try_is_not_hidden_for_what_its_word_holds(
    school_class, pupil, classmate, api, word, typed, is_shown
):
    puzzle = set_of(school_class, ["", word])
    online = climb(puzzle, pupil, typed)
    verdict = board_of(online, pupil, list(online.entries.all()))["verdict"]
    rung = board_of(enter_from_paper(puzzle, classmate, typed), classmate)["rungs"][1]
    (missed,) = api("get", f"assignments/{puzzle.assignment_id}/spelling/")["missed"]
    shown = [verdict["word"] == typed, rung["word"] == typed, bool(missed["spellings"])]
    assert shown == [is_shown] * 3


def test_numbers_and_full_stops_from_a_sheet_cost_no_mark(school_class, pupil):
    work = enter_from_paper(set_of(school_class, LIST), pupil, "1.February 2. ? 3) ice-cream.")
    assert (work.ladder, work.marks) == (["", "February", "", "ice-cream"], 2)


def test_a_word_that_she_adds_gets_a_ladder_that_gives_no_other_away(school_class, teacher):
    first = set_of(school_class, ["mess", "less", "dress", "press"])
    ladder_edits.add_ladders(teacher, first.assignment, spelling(["guess"]))
    drain()
    added = first.assignment.puzzles.get(position=2)
    assert added.start
    assert "guess" in added.key[1:]
    assert set(added.key).isdisjoint(first.key)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("der Hund, die Katze; das Öl", "Hund Katze Öl"),
        ("1. Der Hund\r\n2. eine Maus\r\n3. laufen", "Hund Maus laufen"),
        ("une maison, le chat, des œufs, rouge", "maison chat œufs rouge"),
        ("der, Hund, la, maison", "der Hund la maison"),
        ("der Hund die Katze", "der Hund die Katze"),
        ("le la, die hard", "le la die hard"),
    ],
)
def test_an_article_before_its_noun_is_no_spelling_word(text, words):
    assert checked_spelling_words(listed_words(text)) == words.split()
    assert checked_spelling_words([text]) == words.split()
