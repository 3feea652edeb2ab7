"""A ladder that comes after assigning waits until its teacher has read it."""

import pytest

from classroom.assignments import ladder_edits, lifecycle
from classroom.assignments.options import change_options
from classroom.assignments.own_ladders import deal
from classroom.errors import Conflict
from classroom.jobs.runner import drain
from classroom.models import Puzzle
from tests.assignments.conftest import typed, url
from tests.factories import make_assignment


def positions_of(pupil):
    return [puzzle.position for puzzle in Puzzle.objects.visible_to(pupil)]


@pytest.mark.parametrize("own_ladders", [False, True])
def test_added_and_swapped_ladders_wait_for_her(browser, teacher, school_class, pupil, own_ladders):
    assignment = make_assignment(school_class, own_ladders=own_ladders)
    deal(assignment)
    ladder_edits.add_ladders(teacher, assignment, typed("cat cot dot"))
    drain()
    change_options(teacher, assignment, {"avoid": ["cot"]})
    drain()
    assert positions_of(pupil) == [1]
    assert "Release to pupils" in browser.get(url("assignment", assignment)).text
    assert "A ladder awaits release" in browser.get(url("class", school_class)).text
    first, second = assignment.puzzles.filter(pupil=None)
    browser.post(url("puzzle-change", second), {"release": ""})
    assert positions_of(pupil) == [1, 2]
    ladder_edits.swap(teacher, first)
    drain()
    assert positions_of(pupil) == [2]


def test_the_api_shows_a_held_ladder_as_ready_and_releases_it(api, assignment, pupil):
    here = f"assignments/{assignment.pk}/puzzles/"
    api("post", here, {"source": "suggest", "hold": True}, expect=202)
    added = api("get", here)["results"][1]
    assert (added["status"], added["awaits_release"], positions_of(pupil)) == ("ready", True, [1])
    assert not api("post", f"puzzles/{added['id']}/release/")["awaits_release"]
    assert positions_of(pupil) == [1, 2]


def test_a_program_s_ladders_reach_pupils_unless_it_asks_to_hold_them(api, assignment, pupil):
    api("post", f"assignments/{assignment.pk}/puzzles/", {"source": "suggest"}, expect=202)
    api("post", f"puzzles/{assignment.puzzles.first().pk}/swap/", expect=202)
    assert positions_of(pupil) == [1, 2]


def test_writing_its_clues_does_not_release_a_ladder(teacher, school_class, pupil):
    assignment = make_assignment(
        school_class, [["haus", "maus"]], ["Tier"], kind="clue", lexicon="de"
    )
    ladder_edits.add_ladders(teacher, assignment, typed("gift gilt"))
    drain()
    added = assignment.puzzles.last()
    with pytest.raises(Conflict, match="all its clues"):
        ladder_edits.release(added)
    ladder_edits.write_clues(teacher, assignment, {added.pk: {"gilt": "Zählt"}})
    assert positions_of(pupil) == [1]


def test_a_copy_is_assigned_with_all_its_ladders(assignment, teacher, school_class):
    ladder_edits.add_ladders(teacher, assignment, typed("cat cot"))
    drain()
    copy = lifecycle.copy(teacher, assignment, school_class)
    drain()
    assert [puzzle.status for puzzle in copy.puzzles.all()] == ["ready", "ready"]
