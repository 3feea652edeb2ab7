"""The workers that are threads of `serve`'s background process.

Without Redis they do every job. With or without it, a fallback worker deals own ladders.
"""

import logging
import threading
import time
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.db.models import F
from django.utils import timezone

from classroom.hosting.connections import borrow_from_pool
from classroom.jobs.chores import keep_doing_chores
from classroom.jobs.kinds import QUEUES
from classroom.jobs.queue import work_waits
from classroom.jobs.runner import claimable, next_job_id, run_job
from classroom.models import Job

POLL_SECONDS = 5
FALLBACK_POLL_SECONDS = 1
WORKERS_HEAD_START = timedelta(seconds=2)
logger = logging.getLogger(__name__)


def start_workers() -> None:
    """Start a thread for each queue, and one for the chores."""
    with suppress(Error):
        # Whatever is marked as running was left by this process's last life.
        Job.objects.filter(status=Job.Status.RUNNING).update(lease_ends_at=timezone.now())
    connection.close()
    for queue in QUEUES:
        threading.Thread(target=_work, args=[queue], name=queue, daemon=True).start()
    threading.Thread(target=keep_doing_chores, name="chores", daemon=True).start()


def hand_back_running_jobs() -> None:
    """Make running jobs pending once their workers are stopped, without costing an attempt."""
    with suppress(Error):
        Job.objects.filter(status=Job.Status.RUNNING).update(
            status=Job.Status.PENDING, percent=0, attempts=F("attempts") - 1
        )


def _work(queue: str) -> None:
    while True:
        work_waits[queue].clear()
        if not _run_next(queue):
            work_waits[queue].wait(POLL_SECONDS)


def _run_next(queue: str) -> bool:
    try:
        close_old_connections()
        job_id = next_job_id([queue])
    except Error:
        logger.exception("The %s worker will try again", queue)
        return False
    if job_id is None:
        return False
    # A thread cannot be killed, so one that overruns the time limit is left behind.
    ended_well = threading.Event()
    thread = threading.Thread(target=_run, args=[job_id, ended_well], daemon=True)
    thread.start()
    thread.join(settings.JOB_SECONDS + settings.JOB_LEASE_SECONDS)
    return ended_well.is_set()


def _run(job_id: int, ended_well: threading.Event) -> None:
    try:
        run_job(job_id)
        ended_well.set()
    except Exception:
        logger.exception("Job %s was interrupted, and will be tried again", job_id)
    finally:
        connection.close()


def start_fallback_worker() -> None:
    """Start a thread that deals when no worker does, since a class may be waiting for it.

    A server's workers may be down or busy, and a laptop's do not hear of a job that the pupils'
    process asks for.
    """
    threading.Thread(target=_keep_dealing, name="fallback worker", daemon=True).start()


def run_neglected_deals() -> None:
    waiting = claimable().filter(kind="deal")
    if settings.REDIS_URL:
        waiting = waiting.filter(created_at__lt=timezone.now() - WORKERS_HEAD_START)
    for job_id in list(waiting.values_list("pk", flat=True)):
        run_job(job_id)


def _keep_dealing() -> None:
    borrow_from_pool()  # or it would connect to PostgreSQL afresh every second
    while True:
        time.sleep(FALLBACK_POLL_SECONDS)
        try:
            run_neglected_deals()
        except Error:
            pass  # the health check tells of an outage; this would log it every second
        except Exception:
            logger.exception("A deal was interrupted, and will be tried again")
        close_old_connections()
