import pytest

from classroom.answers.log import state_of
from classroom.answers.paper import enter_from_paper
from classroom.errors import Refusal
from classroom.models import Submission
from classroom.reports import accepted_words
from tests.factories import COLD_WARM, climb, make_assignment

THROUGH_WXRD = ["cord", "word", "wxrd", "ward", "warm"]


def accept(assignment, word, for_class=False):
    changes = accepted_words.accept(assignment, word, for_class=for_class).changes
    return [(change.marks_before, change.marks_after) for change in changes]


def test_a_test_answer_is_marked_again(school_class, pupil):
    test = make_assignment(school_class, mode="test")
    done = climb(test.puzzles.get(), pupil, *THROUGH_WXRD, "<hand_in>")
    assert accept(test, "WXRD") == [(3, 7)]
    done.refresh_from_db()
    assert done.valid
    assert not done.entries.exclude(faults="").exists()


def test_a_paper_answer_is_marked_again(assignment, pupil):
    enter_from_paper(assignment.puzzles.get(), pupil, " ".join(THROUGH_WXRD))
    assert accept(assignment, "wxrd") == [(3, 7)]


def test_a_pupil_who_was_stuck_on_the_word_types_it_again(assignment, pupil):
    puzzle = assignment.puzzles.get()
    climb(puzzle, pupil, "cxld", "cxld")
    assert accept(assignment, "cxld") == []
    waiting = Submission.objects.get()
    assert (waiting.ladder, waiting.refused_in_a_row) == (["cold"], 0)
    assert climb(puzzle, pupil, "cxld").ladder == ["cold", "cxld"]


def test_a_climbing_pupil_s_ladder_stays_as_her_screen_shows_it(assignment, pupil):
    puzzle = assignment.puzzles.get()
    climb(puzzle, pupil, "coad", "cord")
    accept(assignment, "coad")
    done = climb(puzzle, pupil, "card", "ward", "warm")
    assert (done.ladder, done.marks) == (COLD_WARM, 8)


def test_in_a_test_the_word_stops_being_a_fault_before_the_hand_in(school_class, pupil):
    test = make_assignment(school_class, mode="test")
    climb(test.puzzles.get(), pupil, *THROUGH_WXRD[:3])
    accept(test, "wxrd")
    assert climb(test.puzzles.get(), pupil, *THROUGH_WXRD[3:], "<hand_in>").marks == 7


def test_after_the_hand_in_words_refused_only_because_of_it_count(assignment, pupil):
    climb(assignment.puzzles.get(), pupil, "cold", "wold", "wald", "ward", "warm", "<hand_in>")
    assert accept(assignment, "wald")[-1][1] == 8
    assert Submission.objects.get().closed


def test_a_pupil_who_found_another_way_keeps_it(assignment, pupil):
    done = climb(assignment.puzzles.get(), pupil, "xold", *COLD_WARM[1:])
    assert accept(assignment, "xold") == []
    done.refresh_from_db()
    assert (done.ladder, done.marks) == (COLD_WARM, 8)
    assert done.entries.get(word="xold").faults == ""


def test_an_override_stays(school_class, pupil):
    test = make_assignment(school_class, mode="test")
    climb(test.puzzles.get(), pupil, *THROUGH_WXRD, "<hand_in>")
    Submission.objects.update(override=5)
    accept(test, "wxrd")
    assert Submission.objects.get().final_marks == 5


def test_no_other_verdict_changes_although_the_rules_have(school_class, pupil):
    test = make_assignment(school_class, mode="test")
    climb(test.puzzles.get(), pupil, *THROUGH_WXRD, "<hand_in>")
    school_class.avoid = ["word"]
    school_class.save()
    assert accept(test, "wxrd") == [(3, 7)]


@pytest.mark.parametrize(("for_class", "ladder"), [(False, ["cold"]), (True, ["cold", "cxld"])])
def test_only_accepting_for_the_class_reaches_its_other_assignments(
    assignment, school_class, pupil, classmate, for_class, ladder
):
    puzzle = make_assignment(school_class).puzzles.get()
    before = climb(puzzle, pupil, "cxld", "<hand_in>")
    accept(assignment, "cxld", for_class)
    before.refresh_from_db()
    assert before.ladder == climb(puzzle, classmate, "cxld").ladder == ladder


@pytest.mark.parametrize("for_class", [False, True])
def test_an_avoided_word_can_be_accepted(school_class, pupil, for_class):
    school_class.avoid = ["bold"]
    school_class.save()
    assignment = make_assignment(school_class, avoid=["bold"])
    climb(assignment.puzzles.get(), pupil, "bold", "<hand_in>")
    assert accept(assignment, "bold", for_class) == [(0, 1)]


def test_only_a_word_can_be_accepted(assignment):
    with pytest.raises(Refusal):
        accept(assignment, "c0ld!")


def test_accepting_takes_no_list_past_its_limit(assignment, monkeypatch):
    monkeypatch.setattr("classroom.answers.allowed_words.MAX_LISTED_WORDS", 1)
    assert accept(assignment, "cxld") == accept(assignment, "cxld") == []
    with pytest.raises(Refusal, match="Take one back first"):
        accept(assignment, "cyld")


def test_a_word_that_the_pupil_stores_meanwhile_is_kept(assignment, pupil, monkeypatch):
    puzzle, words = assignment.puzzles.get(), ["cord"]
    climb(puzzle, pupil, "cxld")

    def state_after_a_word(*arguments):
        while words:
            climb(puzzle, pupil, words.pop())
        return state_of(*arguments)

    monkeypatch.setattr("classroom.answers.allowed_words.state_of", state_after_a_word)
    accept(assignment, "cxld")
    stored = Submission.objects.get()
    assert (stored.ladder, stored.entries.exclude(faults="").count()) == (["cold", "cord"], 0)
