import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from classroom.jobs import chores, embedded
from classroom.jobs.kinds import SOLVE_QUEUE, JobFailed
from classroom.jobs.queue import retry
from classroom.jobs.runner import MAX_ATTEMPTS, drain, run_job
from classroom.models import Job
from tests.services.processes import wait_until


def state(job):
    return Job.objects.values_list("status", "attempts").get(pk=job.pk)


def leave_running(job, lease_seconds, attempts=1):
    lease_end = timezone.now() + timedelta(seconds=lease_seconds)
    Job.objects.filter(pk=job.pk).update(
        status="running", attempts=attempts, lease_ends_at=lease_end
    )


def test_a_job_delivered_to_many_at_once_runs_once(job_that):
    runs, together = [], threading.Barrier(6)
    job = job_that(lambda job, progress: runs.append(job.pk))

    def deliver():
        together.wait()
        run_job(job.pk)
        connection.close()

    threads = [threading.Thread(target=deliver) for _ in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert runs == [job.pk]
    assert state(job) == ("done", 1)


def test_a_failure_with_a_reason_is_not_tried_again(job_that):
    def refuse(job, progress):
        raise JobFailed("No such ladder.")

    job = job_that(refuse)
    drain()
    assert state(job) == ("failed", 1)
    assert Job.objects.get().error == "No such ladder."


def test_a_crash_is_tried_again(job_that):
    job = job_that(lambda job, progress: 1 / (job.attempts - 1))
    drain()
    assert state(job) == ("done", 2)


def test_a_job_that_always_crashes_fails_and_can_be_retried(job_that):
    job = job_that(lambda job, progress: 1 / 0)
    drain()
    assert state(job) == ("failed", MAX_ATTEMPTS)
    retry(job)
    assert state(job) == ("pending", 0)


@pytest.mark.parametrize(
    ("lease_seconds", "attempts", "outcome"),
    [(60, 1, ("running", 1)), (-1, 1, ("done", 2)), (-1, 3, ("failed", 3))],
    ids=["its worker lives", "its worker died", "all its workers died"],
)
def test_a_running_job_is_taken_over_only_from_the_dead(job_that, lease_seconds, attempts, outcome):
    job = job_that(lambda job, progress: None)
    leave_running(job, lease_seconds, attempts)
    drain()
    assert state(job) == outcome


def test_the_heartbeat_renews_the_lease_of_a_silent_job(job_that, settings):
    settings.JOB_LEASE_SECONDS = 0.5

    def wait_for_a_renewal(job, progress):
        first = Job.objects.get().lease_ends_at
        wait_until(lambda: Job.objects.get().lease_ends_at > first, "a renewal", 20)

    job = job_that(wait_for_a_renewal)
    drain()
    assert state(job) == ("done", 1)


def test_a_job_that_overruns_fails_and_is_stopped(job_that, settings):
    settings.JOB_LEASE_SECONDS, settings.JOB_SECONDS = 0.5, 0.2
    job = job_that(lambda job, progress: wait_until(lambda: progress(0.5), "the limit", 20))
    drain()
    assert state(job) == ("failed", 1)
    assert Job.objects.get().error == "This took too long, and was stopped."


def test_a_worker_that_was_taken_for_dead_writes_nothing(job_that):
    job = job_that(lambda job, progress: leave_running(job, 60, attempts=2))
    drain()
    assert state(job) == ("running", 2)


@pytest.mark.parametrize("then", ["reports progress", "reads its rows"])
def test_rows_deleted_under_a_job_are_no_crash(job_that, assignment, caplog, then):
    def work(job, progress):
        assignment.delete()
        progress(0.5) if then == "reports progress" else job.refresh_from_db()
        pytest.fail("The job went on")

    job_that(work, assignment=assignment)
    drain()
    assert not Job.objects.exists()
    assert caplog.records == []


def test_an_embedded_worker_leaves_a_stuck_job_behind(job_that, settings):
    settings.JOB_LEASE_SECONDS, settings.JOB_SECONDS = 0.5, 0.2
    release = threading.Event()
    job = job_that(lambda job, progress: release.wait(60))
    embedded._run_next(SOLVE_QUEUE)
    wait_until(lambda: state(job) == ("failed", 1), "the limit", 20)
    release.set()


def test_stopping_the_server_costs_a_job_no_attempt(job_that):
    job = job_that(None)
    leave_running(job, 60)
    embedded.hand_back_running_jobs()
    assert state(job) == ("pending", 0)


def test_every_chore_runs_and_old_jobs_are_forgotten(job_that, caplog):
    old, recent = job_that(None), job_that(None)
    for job, days in ((old, 15), (recent, 13)):
        Job.objects.filter(pk=job.pk).update(finished_at=timezone.now() - timedelta(days=days))
    chores.do_chores()
    assert list(Job.objects.all()) == [recent]
    assert caplog.records == []
