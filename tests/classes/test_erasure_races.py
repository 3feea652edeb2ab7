"""An erasure runs in a thread of its own, before each query of another request in turn."""

from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count, product
from types import SimpleNamespace

import pytest
from django.db import connection

from classroom.classes.erasure import begin_erasing_class, begin_erasing_pupil, empty_bin
from classroom.classes.purge import purge
from classroom.models import Assignment, Pupil, SchoolClass
from classroom.models.classes import BEING_ERASED
from tests.factories import COLD_WARM, client_for, climb, make_assignment, make_class, make_pupil

pytestmark = pytest.mark.django_db(transaction=True)


def a_lesson(teacher):
    school_class = make_class(teacher, code=f"C{next(CODES)}")
    pupil, assignment = make_pupil(school_class), make_assignment(school_class, [COLD_WARM] * 2)
    begun, unopened = assignment.puzzles.all()
    return SimpleNamespace(
        school_class=school_class.pk,
        other_class=make_class(teacher, code=f"C{next(CODES)}").pk,
        pupil=pupil.pk,
        twin=make_pupil(school_class).pk,
        assignment=assignment.pk,
        unopened=unopened.pk,
        submission=climb(begun, pupil, "cord").pk,
    )


def erase_assignment(assignment):
    Assignment.objects.filter(pk=assignment.pk).update(deleted_at=BEING_ERASED)
    empty_bin()


CODES = count()
NEVER = -1
ERASURES = {
    "pupil": (Pupil, lambda pupil: purge(begin_erasing_pupil(pupil))),
    "school_class": (SchoolClass, lambda school_class: purge(begin_erasing_class(school_class))),
    "assignment": (Assignment, erase_assignment),
}
WORD = {"events": [{"id": "1", "action": "word", "word": "card"}]}
PUPILS_REQUESTS = {
    "open": lambda at: ("post", f"/api/v1/my/puzzles/{at.unopened}/open/", {}),
    "open page": lambda at: ("get", f"/my/assignments/{at.assignment}/2/", {}),
    "word": lambda at: ("post", f"/api/v1/my/submissions/{at.submission}/events/", WORD),
}
TEACHERS_REQUESTS = {
    "mark": lambda at: (
        "post",
        f"/api/v1/assignments/{at.assignment}/marks/",
        {"pupil": at.pupil, "position": 2, "override": 1},
    ),
    "rename": lambda at: ("patch", f"/api/v1/pupils/{at.pupil}/", {"first_name": "Adah"}),
    "move": lambda at: (
        "post",
        f"/api/v1/classes/{at.school_class}/pupils/move/",
        {"pupils": [at.pupil], "target": at.other_class},
    ),
    "merge": lambda at: ("post", f"/api/v1/pupils/{at.twin}/merge/", {"duplicate": at.pupil}),
    "add": lambda at: ("post", f"/api/v1/classes/{at.school_class}/pupils/", {"first_name": "Cem"}),
}


def in_own_connection(erase, row):
    try:
        erase(row)
    finally:
        connection.close()


def race(teacher, erased, competing, moment):
    """The request's status, and whether it made as many queries as `moment`."""
    lesson, (model, erase) = a_lesson(teacher), ERASURES[erased]
    row = model.objects.get(pk=getattr(lesson, erased))
    user = Pupil.objects.get(pk=lesson.pupil) if competing in PUPILS_REQUESTS else teacher
    method, path, body = (PUPILS_REQUESTS | TEACHERS_REQUESTS)[competing](lesson)
    client, queries, erasures = client_for(user), count(), []

    def interrupt(execute, *query):
        # On SQLite nothing gets into a transaction, so there is no moment to try.
        is_open = connection.vendor != "sqlite" or not connection.in_atomic_block
        if is_open and next(queries) == moment:
            erasures.append(pool.submit(in_own_connection, erase, row))
            wait(erasures, 0.1 if connection.in_atomic_block else None)  # it may need our locks
        return execute(*query)

    with ThreadPoolExecutor(1) as pool, connection.execute_wrapper(interrupt):
        response = getattr(client, method)(path, body, content_type="application/json")
    for erasure in erasures:
        erasure.result()
        assert not model.objects.filter(pk=row.pk).exists()
    return response.status_code, bool(erasures)


RACES = [
    *product(["pupil"], ["open", "open page", "word", "mark", "rename", "move", "merge"]),
    *product(["school_class"], ["open", "word", "mark", "rename", "move", "merge", "add"]),
    *product(["assignment"], ["open", "word", "mark"]),
]


@pytest.mark.parametrize(("erased", "competing"), RACES)
def test_the_erasure_succeeds_and_the_request_finds_nothing(teacher, erased, competing):
    statuses = []
    for moment in [*range(2, 13), NEVER]:  # once the session and its user have been read
        status, was_interrupted = race(teacher, erased, competing, moment)
        if not was_interrupted:
            break
        statuses.append(status)
    assert status in (200, 201, 204)
    assert set(statuses) <= {404, 302, status}  # a page leads away from a ladder that is gone
