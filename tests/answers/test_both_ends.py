"""Carroll's ladders, built from both ends."""

import pytest

from classroom.answers.allowed_words import allow_word, mark_again
from classroom.answers.log import Event, append, reopen
from classroom.answers.paper import enter_from_paper
from classroom.answers.pupil_board import board_of
from tests.factories import COLD_WARM, client_for, climb, make_assignment


@pytest.fixture
def puzzle_with(pupil):
    def make(key=COLD_WARM, **options):
        return make_assignment(pupil.school_class, [key], **options).puzzles.get()

    return make


@pytest.mark.parametrize(
    "moves",
    [
        "^ward cord card",
        "cord ^ward ^card",
        "^ward ^card ^cord",
        "^harm ^farm cord card ward warm",
        "^harm ^<back> bold <back> ^ward ^cxrd ^card cord",
    ],
)
def test_practice_ends_when_the_parts_meet(puzzle_with, pupil, moves):
    answer = climb(puzzle_with(), pupil, *moves.split())
    assert (answer.ladder, answer.lower, answer.closed, answer.marks) == (COLD_WARM, [], True, 8)


def test_hints_lead_upward_and_cost_a_mark_each(puzzle_with, pupil):
    puzzle = puzzle_with()
    assert climb(puzzle, pupil, "^<hint>").lower == ["ward"]
    answer = climb(puzzle, pupil, "^<hint>", "<hint>")
    assert (answer.ladder, answer.marks) == (COLD_WARM, 5)


def test_a_move_is_judged_as_it_reads_downward(puzzle_with, pupil):
    puzzle = puzzle_with(["at", "cat", "cart", "chart"], moves=["add"])
    assert climb(puzzle, pupil, "^charts").lower == []
    assert climb(puzzle, pupil, "^cart", "^<hint>").valid


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    "words", ["cord card ward", "cord cxrd ward", "cord card wart", "cord cork"]
)
def test_a_test_gets_the_same_faults_and_marks_from_either_end(puzzle_with, pupil, words, strict):
    options, words = {"mode": "test", "strict_marks": strict}, words.split()
    down = climb(puzzle_with(**options), pupil, *words, "warm", "<hand_in>")
    up = climb(puzzle_with(**options), pupil, *(f"^{w}" for w in words[::-1]), "^cold", "<hand_in>")
    assert (up.ladder, up.faults, up.marks) == (down.ladder, down.faults, down.marks)


def test_a_test_tells_nothing_until_the_hand_in_joins_the_parts(puzzle_with, pupil):
    puzzle = puzzle_with(mode="test")
    lower = board_of(climb(puzzle, pupil, "cord", "^ward", "^cxrd"), pupil)["lower"]["rungs"]
    assert [rung["word"] for rung in lower] == ["warm", "ward", "cxrd"]
    assert not any(rung.get("faulty") or any(t["changed"] for t in rung["tiles"]) for rung in lower)
    assert climb(puzzle, pupil, "^<back>", "^card").lower == ["ward", "card"]
    assert climb(puzzle, pupil, "<hand_in>").marks == 8


def test_parts_that_never_met_earn_their_steps_and_can_be_reopened(puzzle_with, pupil, teacher):
    puzzle = puzzle_with()
    answer = climb(puzzle, pupil, "cord", "^ward", "<hand_in>")
    assert (answer.valid, answer.steps, answer.marks) == (False, 2, 2)
    page = client_for(teacher).get(answer.get_absolute_url()).text
    assert "Not joined" in page and "From the end" in page
    reopen(answer)
    assert climb(puzzle, pupil, "card").marks == 8


def test_a_sheet_replaces_the_lower_part_too(puzzle_with, pupil):
    puzzle = puzzle_with()
    climb(puzzle, pupil, "^ward")
    answer = enter_from_paper(puzzle, pupil, "bold")
    assert (answer.ladder, answer.lower) == (["cold", "bold"], [])


@pytest.mark.parametrize("mode", ["practice", "test"])
def test_accepting_a_word_of_the_lower_part_marks_it_again(puzzle_with, pupil, mode):
    puzzle = puzzle_with(mode=mode)
    answer = climb(puzzle, pupil, "cord", "^<hint>", "^wxrd", "^cxrd", "<hand_in>")
    for word in ("cxrd", "wxrd"):
        allow_word(puzzle.assignment, word, for_class=False)
    for word in ("wxrd", "cxrd"):
        mark_again(answer.pk, word)
    answer.refresh_from_db()
    assert (answer.ladder, answer.valid) == (["cold", "cord", "cxrd", "wxrd", "ward", "warm"], True)


def test_a_waiting_slip_is_not_hidden_by_a_good_word_at_the_other_end(puzzle_with, pupil):
    events = [
        Event("a", "word", "wxrm", follows="", upward=True),
        Event("b", "word", "cord", follows="a"),
        Event("c", "word", "wxrd", follows="b", upward=True),
    ]
    answer, entries = append(climb(puzzle_with(), pupil), events)
    assert [entry.outcome for entry in entries] == ["refused", "applied", "set_aside"]
    verdict = board_of(answer, pupil, entries)["verdict"]
    assert (verdict["word"], verdict["upward"]) == ("wxrm", True)


def test_other_ladders_have_one_end(puzzle_with, pupil):
    round_trip = puzzle_with(["cat", "cot", "hot", "hat", "cat"])
    round_trip.typed = True
    round_trip.save()
    for puzzle, word in ((round_trip, "^hat"), (puzzle_with(kind="clue"), "^cord")):
        answer = climb(puzzle, pupil, word)
        assert answer.steps == 0 and "lower" not in board_of(answer, pupil)
