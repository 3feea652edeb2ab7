"""Claiming a job and seeing it to its end."""

import logging
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from classroom.jobs.kinds import KINDS, QUEUES, JobFailed
from classroom.models import Job
from classroom.models.jobs import JobQuerySet

LEASE = timedelta(seconds=45)
logger = logging.getLogger(__name__)


def claimable() -> JobQuerySet:
    stalled = Q(status=Job.Status.RUNNING, lease_ends_at__lt=timezone.now())
    return Job.objects.filter(Q(status=Job.Status.PENDING) | stalled)


def run_job(job_id: int) -> None:
    """Do the job, unless it is finished or another worker has it."""
    claimed = (
        claimable()
        .filter(pk=job_id)
        .update(
            status=Job.Status.RUNNING,
            attempts=F("attempts") + 1,
            lease_ends_at=timezone.now() + LEASE,
        )
    )
    job = Job.objects.filter(pk=job_id).first() if claimed else None
    if job is None:
        return
    ours = Job.objects.filter(pk=job.pk, attempts=job.attempts, status=Job.Status.RUNNING)

    def progress(done: float) -> None:
        ours.update(percent=int(done * 100), lease_ends_at=timezone.now() + LEASE)

    with translation.override(job.language):
        try:
            import_string(KINDS[job.kind].handler)(job, progress)
        except JobFailed as failure:
            error = str(failure)
        except Exception:
            logger.exception("Job %s crashed", job.pk)
            error = _("Something went wrong on the server.")
        else:
            ours.update(status=Job.Status.DONE, percent=100, finished_at=timezone.now())
            return
    ours.update(status=Job.Status.FAILED, error=error, finished_at=timezone.now())


def drain(queues: Iterable[str] = QUEUES) -> None:
    """Run the waiting jobs, oldest first, until there are none."""
    while job := claimable().filter(queue__in=queues).only("pk").first():
        run_job(job.pk)
