import pytest

from classroom.answers.log import open_submission
from classroom.assignments import ladder_edits, lifecycle
from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.own_ladders import deal
from classroom.assignments.rules import rules_of
from classroom.errors import Conflict
from classroom.jobs.runner import drain
from classroom.models import Assignment, Clue, Puzzle
from ladders import mark
from tests.assignments.conftest import between, pairs_of, typed
from tests.factories import COLD_WARM, climb, make_assignment, make_class

THREE = (["cat", "cot"], ["dog", "dig"], ["pin", "pan"])


def test_a_rung_left_out_of_the_key_stays_open_to_pupils(assignment, teacher):
    ladder_edits.search_again(teacher, assignment.puzzles.get(), ["cord"])
    drain()
    puzzle = assignment.puzzles.get()
    assert puzzle.status == "ready"
    assert "cord" not in puzzle.key
    assert mark(rules_of(assignment), COLD_WARM).valid


def test_words_left_out_can_be_let_back_in(draft, teacher):
    assignment = draft(between("also", "auto"), level="common")
    for without, status in (["alto"], "impossible"), ([], "ready"):
        ladder_edits.search_again(teacher, assignment.puzzles.get(), without)
        drain()
        assert assignment.puzzles.get().status == status


def test_a_swap_keeps_length_and_par(assignment, teacher):
    ladder_edits.swap(teacher, assignment.puzzles.get())
    drain()
    puzzle = assignment.puzzles.get()
    assert (puzzle.start, puzzle.end) != ("cold", "warm")
    assert (len(puzzle.start), puzzle.par, puzzle.status) == (4, 4, "held")


def test_a_swap_that_finds_nothing_keeps_the_ladder(school_class, teacher):
    assignment = make_assignment(school_class, [["understand", "understands"]], moves=["add"])
    assignment.level = "early"
    assignment.save()
    ladder_edits.swap(teacher, assignment.puzzles.get())
    drain()
    puzzle = assignment.puzzles.get()
    assert (puzzle.start, puzzle.status, puzzle.result.no_other) == (
        "understand",
        "ready",
        True,
    )


def test_a_typed_key_needs_only_its_rungs(assignment, teacher):
    puzzle = assignment.puzzles.get()
    ladder_edits.choose_key(teacher, puzzle, ["cord", "word", "worm"])
    assert assignment.puzzles.get().key == ["cold", "cord", "word", "worm", "warm"]


@pytest.mark.parametrize("own_ladders", [False, True])
def test_a_ladder_that_a_pupil_has_opened_is_locked(school_class, teacher, pupil, own_ladders):
    assignment = make_assignment(school_class, THREE, own_ladders=own_ladders)
    deal(assignment)
    open_submission(Puzzle.objects.visible_to(pupil).first(), pupil)
    first, second, _third = assignment.puzzles.filter(pupil=None)
    for change in (
        lambda: ladder_edits.remove(first),
        lambda: ladder_edits.swap(teacher, first),
        lambda: ladder_edits.search_again(teacher, first),
        lambda: ladder_edits.choose_key(teacher, first, ["cut"]),
    ):
        with pytest.raises(Conflict, match="Pupils have started on ladder 1"):
            change()
    ladder_edits.remove(second)
    assert [puzzle.position for puzzle in Puzzle.objects.visible_to(pupil)] == [1, 2]
    assert pairs_of(assignment) == [("cat", "cot"), ("pin", "pan")]


def test_own_ladders_and_answers_move_with_their_pattern(school_class, pupil):
    assignment = make_assignment(school_class, THREE, own_ladders=True)
    deal(assignment)
    last = pupil.own_puzzles.last()
    submission = climb(last, pupil, last.end)
    ladder_edits.move(assignment.puzzles.get(pupil=None, position=3), 1)
    assert [start for start, _end in pairs_of(assignment)] == ["pin", "cat", "dog"]
    assert pupil.own_puzzles.first().submissions.get() == submission


def test_pupils_are_never_left_without_a_ladder(assignment):
    with pytest.raises(Conflict, match="at least one"):
        ladder_edits.remove(assignment.puzzles.get())


def test_her_clue_is_preferred_next_time_but_not_for_another_teacher(draft, teacher, other_teacher):
    first = draft(typed("cat hat hot"), kind="clue")
    shipped = first.puzzles.get().clues
    ladder_edits.write_clues(
        teacher, first, {first.puzzles.get().pk: {"hat": "Mine", "hot": shipped[1]}}
    )
    assert Clue.objects.get().word == "hat"
    assert draft(typed("bat hat"), kind="clue").puzzles.get().clues == ["Mine"]
    theirs = draft(typed("bat hat"), make_class(other_teacher), kind="clue")
    assert theirs.puzzles.get().clues == shipped[:1]


def test_a_ladder_without_all_its_clues_reaches_no_pupil(draft, teacher, pupil):
    assignment = draft(typed("lune hune"), kind="clue", lexicon="fr")
    with pytest.raises(Conflict, match="lacks a clue"):
        lifecycle.assign(teacher, assignment)
    ladder_edits.write_clues(
        teacher, assignment, {assignment.puzzles.get().pk: {"hune": "En haut du mât"}}
    )
    lifecycle.assign(teacher, assignment)
    ladder_edits.add_ladders(teacher, assignment, typed("dire sire"))
    drain()
    assert assignment.puzzles.count() == 2
    assert Puzzle.objects.visible_to(pupil).get().start == "lune"


def test_a_clue_that_comes_too_late_is_still_kept_for_next_time(school_class, teacher, pupil):
    assignment = make_assignment(school_class, [["cat", "hat"]], ["Old"], kind="clue")
    puzzle = assignment.puzzles.get()
    open_submission(puzzle, pupil)
    with pytest.raises(Conflict):
        ladder_edits.write_clues(teacher, assignment, {puzzle.pk: {"hat": "New"}})
    assert (assignment.puzzles.get().clues, Clue.objects.get().text) == (["Old"], "New")


def test_a_draft_is_assigned_only_when_every_ladder_is_ready(draft, teacher, pupil):
    assignment = draft()
    with pytest.raises(Conflict, match="Add a ladder"):
        lifecycle.assign(teacher, assignment)
    ladder_edits.add_ladders(teacher, assignment, between("sugar", "bread"))
    with pytest.raises(Conflict, match="not finished"):
        lifecycle.assign(teacher, assignment)
    drain()
    with pytest.raises(Conflict, match="no key"):
        lifecycle.assign(teacher, assignment)
    assert not Assignment.objects.visible_to(pupil).exists()
    ladder_edits.swap(teacher, assignment.puzzles.get())
    drain()
    lifecycle.assign(teacher, assignment)
    assert len(Puzzle.objects.visible_to(pupil).get().start) == 5


def test_a_word_that_the_class_has_come_to_avoid_is_not_assigned(draft, teacher, school_class):
    assignment = draft(typed(" ".join(COLD_WARM)))
    school_class.avoid = ["card"]
    school_class.save()
    with pytest.raises(Conflict, match="now avoids"):
        lifecycle.assign(teacher, assignment)
    drain()
    assert lifecycle.assign(teacher, assignment).assigned_at
    assert "card" not in assignment.puzzles.get().key


def test_a_copy_is_a_draft_whose_keys_suit_the_other_class(school_class, teacher, pupil):
    keys = [COLD_WARM, ["cat", "cot", "dot"], ["pig", "big"]]
    original = make_assignment(school_class, keys, mode="test", key_release="now", allowed=["pig"])
    climb(original.puzzles.first(), pupil, "cord")
    copy = lifecycle.copy(teacher, original, make_class(teacher, "Wrens", avoid=["card", "pig"]))
    drain()
    changed, kept, refused = copy.puzzles.all()
    assert (changed.status, "card" in changed.key, kept.key) == ("ready", False, keys[1])
    assert "“pig” is on the list of words to avoid" in refused.result.why[0]
    assert (copy.assigned_at, copy.mode, copy.key_release) == (None, "test", "hidden")
    assert copy.link_token != original.link_token
    assert not copy.submissions.exists()
    assert [puzzle.key for puzzle in original.puzzles.all()] == keys


def test_ladders_asked_for_at_the_same_time_stop_at_the_limit(draft, teacher):
    assignment = draft(LadderRequest(count=18))
    jobs = [ladder_edits.add_ladders(teacher, assignment, LadderRequest(count=2)) for _ in range(2)]
    drain()
    assert assignment.puzzles.count() == 20
    assert "at most 20" in assignment.jobs.get(pk=jobs[1].pk).error
