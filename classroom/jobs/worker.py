"""Celery's one task, and a worker that runs it for some of the queues."""

import logging
from typing import Any

from celery import bootsteps
from django.db import close_old_connections

from classroom.hosting.priority import lower_priority
from classroom.jobs import broker
from classroom.jobs.celery_app import RUN_JOB, app

logger = logging.getLogger(__name__)


@app.task(name=RUN_JOB)
def run_job_task(job_id: int) -> None:
    from classroom.jobs.runner import run_job  # Celery imports this module before the models

    try:
        close_old_connections()
        run_job(job_id)
    except Exception:  # Celery would log the exception's text, which may quote a pupil's data
        logger.exception("Job %s was interrupted, and will be sent again", job_id)


class ReportPresence(bootsteps.StartStopStep):
    """Tell Redis that this worker lives. It uses the consumer's timer, so a stuck one stops."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    reporting: Any = None

    def start(self, parent: Any) -> None:
        queues = sorted(queue.name for queue in parent.task_consumer.queues)
        broker.report_presence(queues)
        seconds = broker.PRESENCE_SECONDS / 3
        self.reporting = parent.timer.call_repeatedly(seconds, broker.report_presence, (queues,))

    def stop(self, parent: Any) -> None:
        if self.reporting:
            self.reporting.cancel()


def run_worker(queues: list[str], concurrency: int) -> None:
    lower_priority()
    app.steps["consumer"].add(ReportPresence)
    app.worker_main(
        [
            "--quiet",
            "worker",
            f"--queues={','.join(queues)}",
            f"--concurrency={concurrency}",
            "--without-gossip",
            "--without-mingle",
            "--without-heartbeat",
        ]
    )
