"""The Celery app. A message holds a job's id and nothing else, so losing Redis loses no work."""

import os
from typing import Any

from celery import Celery, signals
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # they would load every view into every worker

RUN_JOB = "laddergram.run_job"  # the one task. Messages that wait in Redis bear this name
REDIS_OPTIONS: dict[str, Any] = {
    "socket_connect_timeout": 2,
    "socket_timeout": 2,
    "socket_keepalive": True,
}

app = Celery("laddergram")
app.conf.update(
    broker_url=settings.REDIS_URL,
    broker_transport_options={**REDIS_OPTIONS, "max_retries": 0},
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_publish_retry=False,
    task_ignore_result=True,
    # The job is marked as failed at its limit; this frees a process that still will not stop.
    task_time_limit=settings.JOB_SECONDS + 30,
    # A busy worker must leave the next job to an idle one.
    worker_disable_prefetch=True,
    worker_prefetch_multiplier=1,
    worker_enable_prefetch_count_reduction=False,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_proc_alive_timeout=60,
)


@signals.setup_logging.connect
def keep_our_logging(**_: Any) -> None:
    """Celery installs its own log format unless something listens to this signal."""
