import pytest
from django.utils import timezone

from classroom.jobs.kinds import KINDS
from classroom.jobs.overview import queue_states
from classroom.jobs.queue import enqueue
from classroom.models import Job
from tests.factories import client_for


@pytest.fixture
def failed_job(teacher, assignment):
    job = enqueue("print", {"title": "For Ada"}, teacher=teacher, assignment=assignment)
    Job.objects.update(status="failed", error="Ada has no ladder.", finished_at=timezone.now())
    return job


def test_healthz_answers_without_an_account(client, db):
    response = client.get("/healthz")
    assert (response.status_code, response.json()) == (200, {"database": "ok"})


def test_queues_are_counted_apart(failed_job):
    first, _ = enqueue("solve"), enqueue("deal")
    solve, pdfs, guests = queue_states()
    assert (solve.waiting, solve.failed, solve.oldest) == (2, 0, first.created_at)
    assert (pdfs.waiting, pdfs.failed, guests.waiting) == (0, 1, 0)


def test_the_page_lists_a_failure_without_anything_of_its_class(administrator, failed_job):
    page = client_for(administrator).get("/admin/jobs/").text
    assert f"/admin/jobs/{failed_job.pk}/retry/" in page
    assert not any(text in page for text in ("Ada", "Robins", "Warm up"))


def test_only_the_administrator_sees_the_page_and_retries(administrator, teacher, failed_job):
    path = f"/admin/jobs/{failed_job.pk}/retry/"
    assert client_for(teacher).get("/admin/jobs/").status_code == 404
    assert client_for(teacher).post(path).status_code == 404
    assert Job.objects.get().status == "failed"
    assert client_for(administrator).post(path).status_code == 302
    assert Job.objects.get().status == "pending"


@pytest.mark.parametrize("kind", KINDS)
def test_a_failure_is_listed_by_what_it_is(administrator, kind):
    enqueue(kind)
    Job.objects.update(status="failed", finished_at=timezone.now())
    assert f">{KINDS[kind].label} <" in client_for(administrator).get("/admin/jobs/").text
