"""`laddergram scheduler`."""

import signal
import threading
from typing import Any

from classroom.backups.locks import lock_for_worker
from classroom.jobs.scheduler import run_scheduler
from classroom.management.redis_command import RedisCommand


class Command(RedisCommand):
    help = "Send lost and stalled jobs again, and delete what has expired."

    def handle(self, *args: Any, **options: Any) -> None:
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        with lock_for_worker():
            run_scheduler(stop)
