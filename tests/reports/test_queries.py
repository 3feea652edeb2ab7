import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.models import Group
from ladders.phonics.english import GRAPHEMES
from tests.factories import COLD_WARM, climb, make_assignment, make_pupil

ROUTES = {
    "assignment": [
        *("assignment-live", "assignment-projector", "assignment-answers", "assignment-paper"),
        *("api-submissions", "api-live", "api-routes", "api-refused-words"),
    ],
    "class": [
        *("class-report", "class-gradebook", "class-gradebook-csv", "class-gradebook-xlsx"),
        *("api-class-report", "api-gradebook", "class-graphemes", "api-class-graphemes"),
        *("class-family-reports", "class-family-reports-preview"),
    ],
    "pupil": ["pupil-report", "api-pupil-report", "api-pupil-evidence", "api-family-report"],
    "submission": ["submission", "api-submission-entries"],
}


@pytest.fixture
def work(school_class, assignment, puzzle):
    """Adds a pupil with answers, and a phonics assignment for a group of her own."""

    def add(number):
        pupil = make_pupil(school_class, f"Pupil {number}")
        group = Group.objects.create(school_class=school_class, name=f"Group {number}")
        group.pupils.add(pupil)
        options = {"kind": "phonics", "graphemes": list(GRAPHEMES), "whole_class": False}
        chain = make_assignment(school_class, [["ship", "chip"]], **options)
        chain.groups.add(group)
        climb(chain.puzzles.get(), pupil, "ship", "chip")
        submission = climb(puzzle, pupil, "cald", *COLD_WARM[1:])
        rows = {"assignment": assignment, "class": school_class, "pupil": pupil}
        return rows | {"submission": submission}

    return add


def query_counts(browser, rows):
    counts = {}
    for kind, routes in ROUTES.items():
        for route in routes:
            with CaptureQueriesContext(connection) as queries:
                assert browser.get(reverse(route, args=[rows[kind].pk])).status_code == 200
            counts[route] = len(queries)
    return counts


def test_no_query_count_grows_with_pupils_or_assignments(browser, work):
    rows = work(0)
    few = query_counts(browser, rows)
    for number in range(1, 6):
        work(number)
    assert query_counts(browser, rows) == few


def test_a_poll_of_the_live_board_takes_six_queries(
    browser, assignment, work, django_assert_num_queries
):
    work(0)
    with django_assert_num_queries(6):  # session, teacher, assignment, and the three of standings
        browser.get(reverse("assignment-live", args=[assignment.pk]), headers={"HX-Request": "1"})


def test_sqlite_finds_a_classs_work_by_index_and_scans_nobody_elses(browser, work):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL rightly scans a table as small as this one")
    rows = work(0)
    with CaptureQueriesContext(connection) as queries:
        query_counts(browser, rows)
    steps = set()
    with connection.cursor() as cursor:
        for query in queries.captured_queries:
            steps |= {step[-1] for step in cursor.execute(f"EXPLAIN QUERY PLAN {query['sql']}")}
    assert any(step.startswith("SEARCH classroom_entry") for step in steps)
    # "qualify" is Django's name for the subquery under a filter on a window function.
    scans = [step for step in steps if step.startswith("SCAN") and step != "SCAN qualify"]
    assert [step for step in scans if "subquery" not in step] == []
