"""The workers that `serve` runs itself when there is no Redis."""

import logging
import threading
from contextlib import suppress

from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.db.models import F
from django.utils import timezone

from classroom.jobs.chores import keep_doing_chores
from classroom.jobs.kinds import QUEUES
from classroom.jobs.queue import work_waits
from classroom.jobs.running import next_job_id, run_job
from classroom.models import Job

POLL_SECONDS = 5
logger = logging.getLogger(__name__)


class Workers:
    """A thread for each queue, and one for the chores."""

    def __init__(self) -> None:
        self.stopping = False

    def start(self) -> None:
        # Whatever is marked as running was left by this server's last life.
        Job.objects.filter(status=Job.Status.RUNNING).update(lease_ends_at=timezone.now())
        for queue in QUEUES:
            threading.Thread(target=self._work, args=[queue], name=queue, daemon=True).start()
        threading.Thread(target=keep_doing_chores, name="chores", daemon=True).start()

    def stop(self) -> None:
        """Hand the running jobs back. Being interrupted on purpose costs them no attempt."""
        self.stopping = True
        with suppress(Error):
            Job.objects.filter(status=Job.Status.RUNNING).update(
                status=Job.Status.PENDING, percent=0, attempts=F("attempts") - 1
            )

    def _work(self, queue: str) -> None:
        while not self.stopping:
            work_waits[queue].clear()
            if not self._run_next(queue):
                work_waits[queue].wait(POLL_SECONDS)

    def _run_next(self, queue: str) -> bool:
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
