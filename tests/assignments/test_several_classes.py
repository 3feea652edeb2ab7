from datetime import UTC, datetime

import pytest

from classroom.jobs.runner import drain
from classroom.models import Assignment
from tests.factories import COLD_WARM, client_for, make_assignment, make_class, make_teacher


@pytest.fixture
def draft(teacher):
    return make_assignment(
        make_class(teacher, time_zone="Europe/London"),
        assigned_at=None,
        due_at=datetime(2099, 1, 5, 15, tzinfo=UTC),
        key_release="after_due",
    )


def assign(teacher, draft, *classes):
    address = f"/api/v1/assignments/{draft.pk}/assign-to-classes/"
    body = {"classes": [each.pk for each in classes]}
    return client_for(teacher).post(address, body, "application/json")


def test_each_class_gets_one_copy_and_a_failure_is_named(teacher, draft):
    berlin = make_class(teacher, "Berlin", time_zone="Europe/Berlin")
    wary = make_class(teacher, "Wary", avoid=["card"])
    for _click in range(2):
        page = client_for(teacher).post(
            f"/assignments/{draft.pk}/assign/", {"also": [wary.pk, berlin.pk]}, follow=True
        )
        assert "Also assigned to Berlin." in page.text
        assert "Not yet assigned to Wary." in page.text
        drain()
    copy, waiting = berlin.assignments.get(), wary.assignments.get()
    assert copy.assigned_at
    assert (copy.due_at.hour, copy.key_release) == (14, "after_due")
    assert copy.puzzles.get(status="ready").key == COLD_WARM
    assert waiting.assigned_at is None
    assert waiting.due_at
    assert "card" not in waiting.puzzles.get(status="ready").key


def test_a_word_that_only_the_first_class_accepts_does_not_go_out(teacher):
    first = make_class(teacher, allowed=["cxt"])
    draft = make_assignment(first, [["cat", "cxt", "cot"]], assigned_at=None)
    (outcome,) = assign(teacher, draft, make_class(teacher, "Wrens")).json()["copies"]
    assert outcome["assignment"]["state"] == "draft"
    assert "does not accept" in outcome["problem"]


def test_nothing_happens_if_the_draft_is_unready_or_a_class_is_not_hers(teacher, draft):
    assert assign(teacher, draft, make_class(make_teacher("Novak"))).status_code == 404
    draft.puzzles.update(status="impossible")
    assert assign(teacher, draft, make_class(teacher, "Wrens")).status_code == 409
    assert Assignment.objects.get().assigned_at is None
