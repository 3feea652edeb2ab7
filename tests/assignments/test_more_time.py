from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.answers.pupil_board import may_see_key
from classroom.assignments.extensions import give_more_time
from classroom.classes.exports import class_data, pupil_data
from classroom.classes.membership import move_pupils
from classroom.classes.merges import merge_pupils
from classroom.models import Assignment, Extension, Submission
from classroom.my_climb.secrecy import secrets_from
from classroom.play.restrictions import closure
from classroom.reports.scores import LATE
from tests.factories import COLD_WARM, client_for, climb, make_assignment, make_class, make_pupil

DAY = timedelta(days=1)


@pytest.fixture
def ada(school_class):
    return make_pupil(school_class, "Ada")


@pytest.fixture
def ben(school_class):
    return make_pupil(school_class, "Ben")


@pytest.fixture
def overdue(school_class):
    return make_assignment(school_class, due_at=timezone.now() - DAY, key_release="after_due")


def finish(assignment, pupil):
    return climb(assignment.puzzles.get(), pupil, *COLD_WARM[1:])


def late_pupils():
    late = {each.pupil.first_name for each in Submission.objects.all() if each.late}
    assert late == set(Submission.objects.filter(LATE).values_list("pupil__first_name", flat=True))
    return late


def test_she_is_late_by_her_own_time_and_never_before_the_class(teacher, overdue, ada, ben):
    finish(overdue, ada), finish(overdue, ben)
    client, page = client_for(teacher), f"/assignments/{overdue.pk}/more-time/"
    answer = client.post(page, {"pupil": ada.pk, "due_at": "2099-01-05"}, follow=True)
    assert "2099" in answer.text
    assert late_pupils() == {"Ben"}
    give_more_time(overdue, ada, overdue.due_at + DAY / 2)
    assert late_pupils() == {"Ada", "Ben"}
    Assignment.objects.update(due_at=timezone.now() + DAY)
    assert late_pupils() == set()
    client.post(f"{page}{ada.pk}/remove/")
    assert not Extension.objects.exists()


def test_only_she_sees_her_time(overdue, ada, ben):
    give_more_time(overdue, ada, timezone.now().replace(year=2099, day=5))
    for address in ("/my/", "/api/v1/my/assignments/"):
        assert "2099" in client_for(ada).get(address).text
        assert "2099" not in client_for(ben).get(address).text


def test_the_key_waits_for_her_unless_she_has_moved(teacher, overdue, ada, ben):
    his = finish(overdue, ben)
    assert may_see_key(his)
    give_more_time(overdue, ada, timezone.now() + DAY)
    assert not may_see_key(his)
    move_pupils([ada], make_class(teacher, "Wrens"))
    assert may_see_key(his)
    exported = class_data(overdue.school_class)
    assert [each["pupil_id"] for each in exported["extensions"]] == [ada.pk]
    assert ada.pk in [each["id"] for each in exported["pupils"]]


def test_an_old_test_stays_secret_while_she_has_time(school_class, ada, ben):
    long_ago = timezone.now() - 30 * DAY
    test = make_assignment(school_class, mode="test", assigned_at=long_ago, due_at=long_ago)
    assert not secrets_from(ben).assignment_ids
    give_more_time(test, ada, timezone.now() + DAY)
    assert secrets_from(ben).assignment_ids == {test.pk}
    assert closure(ada) == "test"


@pytest.mark.parametrize("days", [(1, 2), (2, 1)])
def test_a_merge_keeps_the_later_time(teacher, overdue, ada, ben, days):
    for pupil, more in zip((ada, ben), days, strict=True):
        give_more_time(overdue, pupil, overdue.due_at + more * DAY)
    merge_pupils(ada, ben)
    (kept,) = pupil_data(ada, teacher)["extensions"]
    assert kept["due_at"] == overdue.due_at + 2 * DAY


def test_refusals(teacher, overdue, ada):
    def post(pupil, due_at):
        address = f"/api/v1/assignments/{overdue.pk}/extensions/"
        body = {"pupil": pupil.pk, "due_at": due_at}
        return client_for(teacher).post(address, body, "application/json")

    assert "after the class" in post(ada, "2020-01-05T15:00").text
    assert "Choose a year" in post(ada, "9999-01-05T15:00").text
    assert "not set for" in post(make_pupil(make_class(teacher, "Wrens")), "2099-01-05T15:00").text
    Assignment.objects.update(due_at=None)
    assert post(ada, "2099-01-05T15:00").status_code == 409
    assert not Extension.objects.exists()


def test_her_time_is_erased_with_her(teacher, overdue, ada):
    give_more_time(overdue, ada, timezone.now() + DAY)
    address = f"/api/v1/pupils/{ada.pk}/erase/"
    client_for(teacher).post(address, {"name": ada.full_name}, "application/json")
    assert not Extension.objects.exists()
