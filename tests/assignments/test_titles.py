import pytest

from classroom.assignments import ladder_edits, lifecycle
from classroom.assignments.options import change_options
from tests.assignments.conftest import between
from tests.factories import make_assignment

CHANGES = {
    "swapped": lambda teacher, puzzle: ladder_edits.swap(teacher, puzzle),
    "removed": lambda teacher, puzzle: ladder_edits.remove(puzzle),
    "a pattern": lambda teacher, puzzle: change_options(
        teacher, puzzle.assignment, {"own_ladders": True}
    ),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_only_a_default_title_stops_naming_a_ladder_that_is_gone(draft, teacher, change):
    unnamed, named = draft(between("cold", "warm")), draft(between("cold", "warm"), title="Brr")
    for assignment in (unnamed, named):
        change(teacher, assignment.puzzles.get())
        assignment.refresh_from_db()
    assert unnamed.title.startswith("Word ladders, ")
    assert named.title == "Brr"


def test_own_ladders_are_not_named_after_their_pattern(draft):
    assert "cold" not in draft(between("cold", "warm"), own_ladders=True).title


def test_assignments_of_one_day_get_different_titles(draft):
    first, second, third = (draft().title for _ in range(3))
    assert (second, third) == (f"{first} (2)", f"{first} (3)")


def test_a_copy_in_the_same_class_gets_a_title_of_its_own(assignment, teacher, school_class):
    first = lifecycle.copy(teacher, assignment, school_class)
    second = lifecycle.copy(teacher, first, school_class)
    assert (first.title, second.title) == ("Warm up (2)", "Warm up (3)")
    long = lifecycle.copy(teacher, make_assignment(school_class, title="a" * 120), school_class)
    assert long.title == "a" * 116 + " (2)"
