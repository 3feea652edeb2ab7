"""Where each rung has one right word, each word earns a mark."""

import pytest

from classroom.answers.log import new_event, record
from classroom.answers.paper import enter_from_paper
from classroom.answers.pupil_board import board_of
from ladders.phonics.english import GRAPHEMES
from tests.factories import climb, make_assignment

CHAIN = ["sat", "mat", "map", "tap", "tip", "sip", "sit", "pit", "pin", "tin", "tan"]
WORDS = CHAIN[1:]
EVERY_WORD = "Every word is right. Well done!"


@pytest.fixture
def chain_with(school_class):
    options = {"kind": "phonics", "graphemes": list(GRAPHEMES)}
    return lambda **more: make_assignment(school_class, [CHAIN], **options, **more).puzzles.get()


@pytest.mark.parametrize(
    ("moves", "marks"),
    [(WORDS[:9], 9), (WORDS[:2], 2), (WORDS[:4], 4), ([*WORDS[:2], *["<hint>"] * 3], 2)],
)
@pytest.mark.parametrize("mode", ["practice", "test"])
def test_a_dictated_chain_earns_a_mark_for_each_word_not_given_by_a_hint(
    chain_with, pupil, mode, moves, marks
):
    done = climb(chain_with(mode=mode), pupil, *moves, "<hand_in>")
    assert (done.marks, done.full_marks) == (marks, 10)


def test_a_wrong_word_costs_only_its_own_mark(chain_with, pupil):
    done = enter_from_paper(chain_with(), pupil, " ".join(["met", *WORDS[1:]]))
    assert (done.marks, done.first_tries[:3]) == (9, ["", "wrong", "right"])


def test_typing_a_hinted_word_again_earns_nothing(chain_with, pupil):
    hinted = climb(chain_with(mode="test"), pupil, "<hint>")
    again = record(hinted.pk, [new_event("back", position=1), new_event("word", word="mat")])
    assert (again.ladder[1], again.marks) == ("mat", 0)


@pytest.mark.parametrize(
    ("first", "marks", "at_once", "headline"),
    [
        (["mat"], 10, 10, EVERY_WORD),
        (["met", "mat"], 10, 9, "You made it!"),
        (["<hint>"], 9, 9, "You made it!"),
    ],
)
def test_every_word_is_right_only_at_the_first_try(
    chain_with, pupil, first, marks, at_once, headline
):
    done = climb(chain_with(), pupil, *first, *WORDS[1:])
    assert (done.marks, done.right_at_first_try) == (marks, at_once)
    assert board_of(done, pupil)["result"]["headline"] == headline


def test_a_sheet_replaces_the_hints_and_first_tries_from_online(chain_with, pupil):
    puzzle = chain_with()
    climb(puzzle, pupil, "<hint>", "mop")
    done = enter_from_paper(puzzle, pupil, " ".join(WORDS))
    assert (done.marks, done.right_at_first_try) == (10, 10)


def test_an_assignment_that_was_answered_under_carroll_s_marks_keeps_them(chain_with, pupil):
    done = climb(chain_with(marks_per_word=False), pupil, *WORDS[:9], "<hand_in>")
    assert (done.marks, done.full_marks) == (2, 6)


def test_a_ladder_of_hints_is_not_praised_for_its_par(pupil):
    puzzle = make_assignment(pupil.school_class).puzzles.get()
    done = climb(puzzle, pupil, "cord", "card", "<hint>", "warm")
    assert board_of(done, pupil)["result"]["headline"] == "You made it, with help!"
