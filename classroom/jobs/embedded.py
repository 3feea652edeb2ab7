"""The workers that `serve` runs itself when there is no Redis."""

import logging
import threading
import time

from django.db import close_old_connections

from classroom.jobs.chores import do_chores
from classroom.jobs.kinds import QUEUES
from classroom.jobs.queue import work_waits
from classroom.jobs.running import drain

logger = logging.getLogger(__name__)


def _work(queue: str) -> None:
    while True:
        work_waits[queue].clear()
        try:
            close_old_connections()
            drain([queue])
        except Exception:
            logger.exception("The %s worker will try again", queue)
        work_waits[queue].wait(5)


def _tidy() -> None:
    while True:
        close_old_connections()
        do_chores()
        time.sleep(60)


def start_workers() -> None:
    for queue in QUEUES:
        threading.Thread(target=_work, args=[queue], name=f"jobs-{queue}", daemon=True).start()
    threading.Thread(target=_tidy, name="chores", daemon=True).start()
