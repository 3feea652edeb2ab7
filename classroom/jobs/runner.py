"""Claiming a job and seeing it to its end."""

import logging
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import Error, close_old_connections, connection, transaction
from django.db.models import F, Q
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from classroom.jobs.kinds import KINDS, QUEUES, JobFailed
from classroom.jobs.queue import announce
from classroom.models import Job
from classroom.models.jobs import JobQuerySet

MAX_ATTEMPTS = 3
logger = logging.getLogger(__name__)


class Abandoned(Exception):
    """Raised by `progress`: the job was deleted, ran out of time or went to another worker."""


def claimable() -> JobQuerySet:
    """The jobs that a worker may take: pending ones, and those whose lease has lapsed."""
    stalled = Q(status=Job.Status.RUNNING, lease_ends_at__lt=timezone.now())
    return Job.objects.filter(Q(status=Job.Status.PENDING) | stalled)


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)


def _fail(jobs: JobQuerySet, error: str) -> None:
    jobs.update(status=Job.Status.FAILED, error=error, finished_at=timezone.now())


def give_up_on_exhausted(jobs: JobQuerySet) -> None:
    """Fail the jobs whose worker died in every attempt, or they would kill workers for ever."""
    exhausted = jobs.filter(attempts__gte=MAX_ATTEMPTS)
    for job_id, language in exhausted.values_list("pk", "language"):
        logger.error("Job %s lost its worker in each attempt", job_id)
        with translation.override(language):
            error = _("The server stopped each time it tried this, perhaps for lack of memory.")
        _fail(exhausted.filter(pk=job_id), error)


class _Attempt:
    """One try at a job. Its writes count only while the job is still its own."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.percent = -1
        self.out_of_time = False

    def own_row(self) -> JobQuerySet:
        # A job that is retried after its time ran out starts counting its attempts afresh.
        jobs = Job.objects.none() if self.out_of_time else Job.objects.all()
        return jobs.filter(pk=self.job.pk, attempts=self.job.attempts, status=Job.Status.RUNNING)

    def progress(self, done: float) -> None:
        percent = min(max(int(done * 100), 0), 100)
        if percent != self.percent or self.out_of_time:
            self.percent = percent
            if not self.own_row().update(percent=percent):
                raise Abandoned

    @contextmanager
    def heartbeat(self) -> Iterator[None]:
        ended = threading.Event()
        threading.Thread(target=self._beat, args=[ended], name="heartbeat", daemon=True).start()
        try:
            yield
        finally:
            ended.set()

    def _beat(self, ended: threading.Event) -> None:
        deadline = time.monotonic() + settings.JOB_SECONDS
        while not ended.wait(settings.JOB_LEASE_SECONDS / 5) and not self.out_of_time:
            with suppress(Error):  # the database may be back for the next beat
                if time.monotonic() < deadline:
                    self.own_row().update(lease_ends_at=_lease_end())
                else:
                    logger.error("Job %s ran out of time", self.job.pk)
                    with translation.override(self.job.language):
                        _fail(self.own_row(), _("This took too long, and was stopped."))
                    self.out_of_time = True
            connection.close()

    def run(self) -> None:
        try:
            with self.heartbeat():
                import_string(KINDS[self.job.kind].handler)(self.job, self.progress)
        except Abandoned:
            pass
        except JobFailed as failure:
            _fail(self.own_row(), str(failure))
        except Exception as error:
            self._after_crash(error)
        else:
            self.own_row().update(status=Job.Status.DONE, percent=100, finished_at=timezone.now())

    def _after_crash(self, error: Exception) -> None:
        if transaction.get_autocommit():
            close_old_connections()  # the crash may have been a restart of the database
        if not self.own_row().exists():
            return  # what it worked on was deleted under it
        logger.error("Job %s (%s) crashed", self.job.pk, self.job.kind, exc_info=error)
        if self.job.attempts >= MAX_ATTEMPTS:
            _fail(self.own_row(), _("Something went wrong on the server."))
        elif self.own_row().update(status=Job.Status.PENDING, percent=0):
            announce(self.job)


def run_job(job_id: int) -> None:
    """Do the job, unless it is finished or another worker has it."""
    waiting = claimable().filter(pk=job_id)
    job = waiting.first()
    if job is None:
        return
    if job.attempts >= MAX_ATTEMPTS:
        give_up_on_exhausted(waiting)
        return
    claimed = waiting.filter(attempts=job.attempts).update(
        status=Job.Status.RUNNING, attempts=F("attempts") + 1, lease_ends_at=_lease_end()
    )
    if claimed:
        job.status, job.attempts = Job.Status.RUNNING, job.attempts + 1
        with translation.override(job.language):
            _Attempt(job).run()


def next_job_id(queues: Iterable[str]) -> int | None:
    return claimable().filter(queue__in=queues).values_list("pk", flat=True).first()


def drain(queues: Iterable[str] = QUEUES) -> None:
    """Run the waiting jobs, oldest first, until there are none."""
    while job_id := next_job_id(queues):
        run_job(job_id)
