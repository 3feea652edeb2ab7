"""A thread that deals pupils' own ladders when no worker does, since a class may be waiting.

A server's workers may be down or busy, and a laptop's do not hear of a job that the pupils' process
asks for.
"""

import logging
import threading
import time
from datetime import timedelta

from django.conf import settings
from django.db import Error, close_old_connections
from django.utils import timezone

from classroom.hosting.connections import borrow_from_pool
from classroom.jobs.runner import claimable, run_job

POLL_SECONDS = 1
WORKERS_HEAD_START = timedelta(seconds=2)
logger = logging.getLogger(__name__)


def start_fallback_worker() -> None:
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
        time.sleep(POLL_SECONDS)
        try:
            run_neglected_deals()
        except Error:
            pass  # the health check tells of an outage; this would log it every second
        except Exception:
            logger.exception("A deal was interrupted, and will be tried again")
        close_old_connections()
