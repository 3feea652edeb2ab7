"""How the background work is doing, for the administrator. It holds nothing of any class."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min, Q
from django.utils.translation import gettext as _

from classroom.jobs.kinds import GUEST_QUEUE, PRINT_QUEUE, QUEUES, SOLVE_QUEUE
from classroom.models import Job


@dataclass(frozen=True)
class QueueState:
    name: str
    waiting: int = 0
    running: int = 0
    done: int = 0
    failed: int = 0
    oldest: datetime | None = None

    @property
    def label(self) -> str:
        return queue_label(self.name)


def queue_label(queue: str) -> str:
    labels = {SOLVE_QUEUE: _("Solving"), PRINT_QUEUE: _("PDFs"), GUEST_QUEUE: _("Guests’ PDFs")}
    return labels[queue]


def queue_states() -> list[QueueState]:
    counted = Job.objects.values("queue").annotate(
        waiting=Count("pk", filter=Q(status=Job.Status.PENDING)),
        running=Count("pk", filter=Q(status=Job.Status.RUNNING)),
        done=Count("pk", filter=Q(status=Job.Status.DONE)),
        failed=Count("pk", filter=Q(status=Job.Status.FAILED)),
        oldest=Min("created_at", filter=Q(status=Job.Status.PENDING)),
    )
    fields = ("queue", "waiting", "running", "done", "failed", "oldest")
    states = {row[0]: QueueState(*row) for row in counted.values_list(*fields)}
    return [states.get(queue, QueueState(queue)) for queue in QUEUES]
