"""Asking for a job."""

import threading
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import translation

from classroom.jobs.kinds import KINDS, QUEUES
from classroom.models import Assignment, Job, SchoolClass, Teacher

# Wakes this process's embedded workers, so that a job need not wait for their next look.
work_waits = {queue: threading.Event() for queue in QUEUES}


def enqueue(
    kind: str,
    payload: dict[str, Any] | None = None,
    *,
    teacher: Teacher | None = None,
    school_class: SchoolClass | None = None,
    assignment: Assignment | None = None,
) -> Job:
    """Store a job. It starts once the surrounding transaction has committed."""
    job = Job.objects.create(
        kind=kind,
        queue=KINDS[kind].queue,
        payload=payload or {},
        language=translation.get_language() or "en",
        teacher=teacher,
        school_class=assignment.school_class if assignment else school_class,
        assignment=assignment,
    )
    transaction.on_commit(lambda: announce(job))
    return job


def retry(job: Job) -> None:
    """Give a failed job a fresh start."""
    Job.objects.filter(pk=job.pk, status=Job.Status.FAILED).update(
        status=Job.Status.PENDING, attempts=0, percent=0, error="", finished_at=None
    )
    transaction.on_commit(lambda: announce(job))


def announce(job: Job) -> None:
    """Tell the workers that this job waits."""
    if settings.REDIS_URL:
        from classroom.jobs.broker import send_soon  # a laptop never needs to load Celery

        send_soon(job.pk, job.queue)
    else:
        work_waits[job.queue].set()
