"""Prepared queries find what the plain ones find, and refuse what they would freeze."""

from datetime import timedelta
from itertools import count, product

import pytest
from django.contrib.sessions.models import Session
from django.db.models import Model
from django.utils import timezone

from classroom.answers import log
from classroom.models import Assignment, Pupil
from classroom.models.prepared import PreparedQuery
from classroom.web import access, sessions
from tests.factories import client_for, climb, make_assignment, make_class, make_pupil

MISSING = 10**6


def contents(row):
    """What was read with the row: its fields, and its related rows."""
    if not isinstance(row, Model):
        return row
    fields = {name: value for name, value in vars(row).items() if name != "_state"}
    return fields, {name: contents(each) for name, each in row._state.fields_cache.items()}


@pytest.fixture
def arguments(teacher, school_class, pupil, assignment):
    """For each of the app's prepared queries, the values to try in each place."""
    stranger = make_pupil(make_class(teacher, "Wrens"), "Cy")
    leaver = make_pupil(school_class, "Di", left_at=timezone.now())
    later = make_assignment(school_class, opens_at=timezone.now() + timedelta(days=1))
    puzzles = [assignment.puzzles.get().pk, later.puzzles.get().pk, MISSING]
    submission = climb(assignment.puzzles.get(), pupil, "cord")
    client_for(pupil)
    pupils = [pupil.pk, stranger.pk]
    return {
        log._of_pupil: [pupils, [submission.pk, MISSING]],
        log._on_puzzle: [pupils, puzzles],
        log._puzzle_of_pupil: [pupils, [school_class.pk, stranger.school_class_id], puzzles],
        log._locked: [puzzles],
        log._assignment: [[assignment.pk, later.pk, MISSING]],
        access._with_card: [[pupil.card_token, stranger.card_token, leaver.card_token, ""]],
        sessions._with_key: [[Session.objects.get().pk, "unknown"]],
    }


def test_each_prepared_query_finds_what_the_plain_one_finds(arguments):
    for prepared, values in arguments.items():
        plain = [contents(prepared.query(*each).first()) for each in product(*values)]
        assert [contents(prepared.first(*each)) for each in product(*values)] == plain
        assert any(plain)
        assert None in plain


def test_a_ladder_that_opens_after_the_query_was_prepared_is_found(school_class, pupil):
    later = make_assignment(school_class, opens_at=timezone.now() + timedelta(days=1))
    puzzle = later.puzzles.get()
    assert log.pupils_puzzle(pupil, puzzle.pk) is None
    Assignment.objects.update(opens_at=timezone.now() - timedelta(seconds=1))
    assert log.pupils_puzzle(pupil, puzzle.pk) == puzzle


@pytest.mark.parametrize(
    "condition",
    [
        lambda: {"left_at__lt": timezone.now()},
        lambda: {"left_at__lt": timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)},
        lambda: {"left_at__date": timezone.localdate()},
        lambda numbers=count(): {"school_class": next(numbers)},  # noqa: B008
    ],
    ids=["now", "midnight", "today", "counter"],
)
def test_a_value_that_would_be_frozen_is_refused(db, condition):
    prepared = PreparedQuery(lambda pk: Pupil.objects.filter(pk=pk, **condition()), int)
    with pytest.raises(ValueError, match="would freeze"):
        prepared.first(1)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        (lambda pk: Pupil.objects.all(), "each of its values"),
        (lambda pk: Pupil.objects.filter(pk=-100), "each of its values"),
        (lambda pk: Pupil.objects.filter(pk=pk + 1), "would freeze"),
        (lambda pk: Pupil.objects.filter(pk__in=[pk, -100]), "the same SQL"),
    ],
)
def test_a_value_that_does_not_reach_the_sql_as_it_is_is_refused(db, query, reason):
    with pytest.raises(ValueError, match=reason):
        PreparedQuery(query, int).first(1)


@pytest.mark.parametrize("constant", ["-100", "-200"])
def test_a_constant_that_equals_a_stand_in_stays_a_constant(school_class, constant):
    wanted = make_pupil(school_class, "Ada", constant)
    make_pupil(school_class, "Ada", "Ada")
    prepared = PreparedQuery(
        lambda name: Pupil.objects.filter(first_name=name, last_name=constant), str
    )
    assert prepared.first("Ada") == wanted


def test_an_id_too_large_for_any_column_finds_nothing(pupil):
    assert log.pupils_submission(pupil, 2**63) is None
