"""Drafts made the way the pages and the API make them."""

import pytest

from classroom.assignments.options import create_assignment
from classroom.assignments.wishes import Wish
from classroom.jobs.running import drain
from tests.factories import client_for

FORM = {
    "kind": "carroll",
    "source": "suggest",
    "preset": "confident",
    "count": 1,
    "lexicon": "en",
    "level": "all",
    "prefer_everyday": "on",
    "audience": "class",
    "mode": "practice",
    "help_level": "none",
    "key_release": "hidden",
}


def between(start, end):
    return Wish("words", start=start, end=end)


def typed(ladder):
    return Wish("typed", words=ladder.split())


def pairs_of(assignment):
    return list(assignment.puzzles.filter(pupil=None).values_list("start", "end"))


@pytest.fixture
def draft(teacher, school_class):
    """`draft(wish, **options)` is an assignment whose search has run."""

    def draft(wish=None, school_class=school_class, **options):
        assignment = create_assignment(teacher, school_class, options, wish)
        drain()
        return assignment

    return draft


@pytest.fixture
def browser(teacher):
    return client_for(teacher)
