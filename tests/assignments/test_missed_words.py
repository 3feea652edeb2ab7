"""The words that a pupil missed come back in her next spelling set."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classroom.assignments.avoided_words import review_class
from classroom.assignments.ladder_requests import MAX_LADDERS
from classroom.assignments.missed_words import returning_words, settle_returning_words
from classroom.assignments.options import change_options
from classroom.assignments.overview import summaries
from classroom.classes.merges import merge_pupils
from classroom.models import Puzzle
from classroom.reports.gradebook import gradebook
from tests.assignments.conftest import url
from tests.assignments.test_spelling import printed, set_of
from tests.factories import client_for, climb, make_class, make_pupil


@pytest.fixture
def week(school_class):
    def week(words, school_class=school_class, **options):
        return set_of(school_class, ["", *words.split()], **options)

    return week


def opened(puzzle, pupil):
    """The pupil's own list, once she has looked at the set."""
    client_for(pupil).get(url("my-ladder", puzzle.assignment, 1))
    return puzzle.assignment.puzzles.filter(pupil=pupil).first()


def test_her_list_comes_after_any_ladder():
    assert Puzzle.MISSED_WORDS_POSITION > MAX_LADDERS


def test_a_word_comes_back_for_her_alone_until_it_is_right(week, pupil, school_class):
    other, first = make_pupil(school_class, "Ben"), week("busy eight heart")
    climb(first, pupil, "bizzy", "busy", "<hint>", "heart")
    climb(first, other, "busy", "eight", "heart")
    second = week("often")
    assert opened(second, other) is None
    own = opened(second, pupil)
    assert own.key == ["", "busy", "eight"]
    climb(own, pupil, "busy", "ate", "eight")
    assert opened(week("fruit"), pupil).key == ["", "eight"]


def test_at_most_ten_come_back_and_none_that_the_set_holds(week, pupil):
    words = [f"word{letter}" for letter in "abcdefghijkl"]
    climb(week(" ".join(words)), pupil, "<hand_in>")
    assert opened(week(words[0]), pupil).key[1:] == words[1:11]


def test_a_test_tells_nothing_until_it_is_handed_in(week, pupil):
    test, second = week("busy", mode="test"), week("often")
    climb(test, pupil, "bizzy")
    assert opened(second, pupil) is None
    climb(test, pupil, "<hand_in>")
    assert opened(second, pupil).key == ["", "busy"]


def test_late_work_waits_for_the_set_after_one_that_she_has_begun(week, pupil):
    first, second = week("busy"), week("often")
    climb(second, pupil, "often")
    climb(first, pupil, "bizzy", "busy")
    assert opened(second, pupil) is None
    assert opened(week("fruit"), pupil).key == ["", "busy"]


def test_the_option_takes_them_away(week, pupil, teacher):
    climb(week("busy"), pupil, "bizzy")
    second = week("often")
    assert opened(second, pupil)
    change_options(teacher, second.assignment, {"missed_words_return": False})
    assert opened(second, pupil) is None


def test_a_word_that_comes_to_be_avoided_leaves_her_list(week, pupil, school_class, teacher):
    climb(week("busy eight"), pupil, "<hand_in>")
    second = week("often")
    opened(second, pupil)
    school_class.avoid = ["busy"]
    school_class.save()
    review_class(teacher, school_class, [])
    assert opened(second, pupil).key == ["", "eight"]


def test_words_follow_a_merge_but_stay_in_their_class(week, pupil, school_class, teacher):
    twin = make_pupil(school_class, "Ada", "O.")
    climb(week("busy"), twin, "bizzy")
    climb(week("eight", make_class(teacher, "Wrens")), pupil, "ate")
    merge_pupils(pupil, twin)
    assert opened(week("often"), pupil).key == ["", "busy"]


def test_her_list_counts_in_her_marks_alone(week, pupil, school_class):
    other = make_pupil(school_class, "Ben")
    climb(week("busy"), pupil, "bizzy")
    second = week("often")
    own = opened(second, pupil)
    for each in (pupil, other):
        climb(second, each, "often")
    assert summaries(school_class, [second.assignment])[0].done == 1
    climb(own, pupil, "busy")
    assert summaries(school_class, [second.assignment])[0].done == 2
    cells = {line.pupil: line.cells[-1] for line in gradebook(school_class).lines}
    assert [(cells[p].marks, cells[p].full_marks) for p in (pupil, other)] == [(2, 2), (1, 1)]


def test_the_teacher_sees_them_and_a_pack_holds_them(week, pupil, school_class, browser):
    make_pupil(school_class, "Ben")
    climb(week("busy"), pupil, "bizzy")
    assignment = week("often").assignment
    assert "Missed words come back for 1 pupil" in browser.get(assignment.get_absolute_url()).text
    adas, bens, key = printed(assignment)
    assert ("Words to try again" in adas, "Words to try again" in bens) == (True, False)
    assert "Words to try again · Ada" in key
    assert "1. busy" in key


def test_a_class_takes_no_more_queries_than_a_pupil(week, pupils):
    first, assignment = week("busy"), week("often").assignment
    for pupil in pupils:
        climb(first, pupil, "bizzy")
    counts = []
    for some in (pupils[:1], pupils[1:]):
        with CaptureQueriesContext(connection) as queries:
            settle_returning_words(assignment, [pupil.pk for pupil in some])
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert all(own.pk for own in returning_words(assignment, [p.pk for p in pupils]).values())
