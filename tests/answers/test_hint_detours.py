"""A hint that leads a longer way round, by everyday words, costs its own mark and no more."""

import pytest

from classroom.answers.climb import apply_entry, begin_climb
from classroom.answers.paper import enter_from_paper
from classroom.kinds import carroll
from classroom.reports import accepted_words
from tests.factories import climb, make_assignment

# From mine, sine leads to side at par. Everyday words take two steps more.
KEY = ["mile", "tile", "tide", "side"]
REST = ["rice", "ride", "side"]


@pytest.fixture
def puzzle(school_class):
    return make_assignment(school_class, keys=[KEY], strict_marks=True).puzzles.get()


@pytest.mark.parametrize(("moves", "marks"), [(["<hint>", *REST], 7), (["<hint>"] * 4, 4)])
def test_only_the_hints_cost_marks(puzzle, pupil, moves, marks):
    done = climb(puzzle, pupil, "mine", *moves)
    assert (done.valid, len(done.ladder) - 1, done.marks) == (True, 5, marks)


def test_the_same_way_without_a_hint_costs_its_extra_steps(puzzle, pupil):
    assert climb(puzzle, pupil, "mine", "mice", *REST).marks == 6


def test_a_pupils_own_extra_steps_still_cost(puzzle, pupil):
    done = climb(puzzle, pupil, "mine", "<hint>", "nice", *REST)
    assert (done.valid, done.marks) == (True, 6)


def test_a_replay_gives_the_same_marks_without_a_search(puzzle, pupil, monkeypatch):
    done = climb(puzzle, pupil, "mine", "<hint>", "mxce", *REST)
    monkeypatch.delattr(carroll, "choose_hint")
    replayed = begin_climb(puzzle.assignment, puzzle)
    for entry in done.entries.all():
        apply_entry(replayed, entry)
    assert replayed.marks(8) == done.marks == 7
    accepted_words.accept(puzzle.assignment, "mxce", for_class=False)
    done.refresh_from_db()
    assert done.marks == 7


def test_a_sheet_that_replaces_online_work_gains_nothing_from_its_hints(puzzle, pupil):
    climb(puzzle, pupil, "mine", "<hint>")
    assert enter_from_paper(puzzle, pupil, "mine mice rice ride side").marks == 6
