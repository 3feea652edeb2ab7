"""Drafts made the way the pages and the API make them."""

import pytest
from django.urls import reverse
from rest_framework.test import APIClient

from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.options import create_assignment
from classroom.jobs.runner import drain
from classroom.models import ApiToken
from tests.factories import client_for, make_pupil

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
    return LadderRequest("words", start=start, end=end)


def typed(ladder):
    return LadderRequest("typed", words=ladder.split())


def url(name, row, *more):
    return reverse(name, args=[row.pk, *more])


def own(assignment):
    return list(assignment.puzzles.exclude(pupil=None))


def pairs_of(assignment):
    return list(assignment.puzzles.filter(pupil=None).values_list("start", "end"))


@pytest.fixture
def pupils(school_class):
    return [make_pupil(school_class, f"Pupil {number}") for number in range(12)]


@pytest.fixture
def draft(teacher, school_class):
    """`draft(wish, **options)` is an assignment whose search has run."""

    def draft(wish=None, school_class=school_class, **options):
        assignment = create_assignment(teacher, school_class, options, wish)
        drain()
        return assignment

    return draft


@pytest.fixture
def api(teacher):
    """`api(method, path, body, expect=status)` gives the JSON, and then runs any job."""
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {ApiToken.objects.issue(teacher, 'Test')[1]}")

    def api(method, path, body=None, *, expect=200, **kwargs):
        response = getattr(client, method)(f"/api/v1/{path}", body, **kwargs)
        assert response.status_code == expect, response.content
        drain()
        return response.json() if "json" in response.get("Content-Type", "") else response.text

    return api


@pytest.fixture
def browser(teacher):
    return client_for(teacher)
