from contextlib import suppress
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.answers.log import append, new_event, open_submission
from classroom.answers.work import has_open_test, work_on
from classroom.assignments.own_ladders import deal
from classroom.jobs.embedded import run_neglected_deals
from classroom.jobs.queue import enqueue
from classroom.jobs.runner import drain
from classroom.models import Job
from tests.assignments.conftest import own
from tests.assignments.test_own_ladders import at_once
from tests.factories import client_for, make_assignment

KEYS = [["cat", "cot", "dot"], ["pig", "pin", "pan"]]


@pytest.fixture
def assignment(school_class):
    return make_assignment(school_class, KEYS, own_ladders=True, mode="test")


def deal_first_position(assignment):
    def die_half_way(done):
        if done:
            raise MemoryError

    with suppress(MemoryError):
        deal(assignment, die_half_way)


def test_early_pupils_wait_for_one_job_and_deal_nothing(assignment, pupil, classmate):
    address = reverse("my-assignment", args=[assignment.pk])
    for each in (pupil, classmate):
        response = client_for(each).get(address, follow=True)
        assert "Your ladder is being made" in response.text
        assert response["Refresh"] == "2"
    assert (own(assignment), Job.objects.get().kind) == ([], "deal")
    drain()
    assert "board-state" in client_for(pupil).get(address, follow=True).text
    assert client_for(pupil).get(f"{address}3/").status_code == 404


def test_pupils_who_arrive_together_ask_once(transactional_db, assignment, pupil):
    at_once(*[lambda: work_on(pupil, assignment)] * 4)
    assert Job.objects.count() == 1


def test_a_failed_deal_is_asked_for_again_after_a_pause(assignment, pupil):
    work_on(pupil, assignment)
    for seconds_ago, jobs in ((1, 1), (60, 2)):
        ended = timezone.now() - timedelta(seconds=seconds_ago)
        Job.objects.update(status=Job.Status.FAILED, finished_at=ended)
        work_on(pupil, assignment)
        assert Job.objects.count() == jobs


def test_a_pupil_who_is_ahead_of_the_deal_is_not_done(assignment, pupil):
    deal_first_position(assignment)
    browser, second = client_for(pupil), reverse("my-ladder", args=[assignment.pk, 2])
    assert "2 ladders to go" in browser.get(reverse("my-work")).text
    append(open_submission(pupil.own_puzzles.get(), pupil), [new_event("hand_in")])
    page = browser.get(reverse("my-ladder", args=[assignment.pk, 1])).text
    assert f'href="{second}">Next ladder' in page
    assert "1 ladder to go" in browser.get(reverse("my-work")).text
    assert browser.get(reverse("my-assignment", args=[assignment.pk])).url == second
    assert has_open_test(pupil)


def test_a_program_is_not_given_half_a_deal(assignment, pupil):
    def listed():
        (work,) = client_for(pupil).get(reverse("api-my-assignments")).json()["results"]
        return len(work["ladders"]), work["is_being_dealt"]

    deal_first_position(assignment)
    assert listed() == (0, True)
    drain()
    assert listed() == (2, False)


def test_the_stand_in_takes_only_deals_that_the_workers_leave(assignment, pupil, settings):
    settings.REDIS_URL = "redis://unused"
    enqueue("solve", assignment=assignment)
    enqueue("deal", assignment=assignment)
    Job.objects.update(created_at=timezone.now() + timedelta(minutes=1))
    run_neglected_deals()
    assert own(assignment) == []
    Job.objects.update(created_at=timezone.now() - timedelta(minutes=1))
    run_neglected_deals()
    assert (len(own(assignment)), Job.objects.unfinished().get().kind) == (2, "solve")
