"""A Celery worker for some of the queues."""

from typing import Any

from celery import bootsteps

from classroom.celery import app
from classroom.hosting.priority import lower_priority
from classroom.jobs import broker


class ReportPresence(bootsteps.StartStopStep):
    """Runs on the consumer's own timer, so a worker that takes no messages drops out of sight."""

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
