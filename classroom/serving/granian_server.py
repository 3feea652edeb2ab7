"""Several web processes, by granian, for a server with PostgreSQL and Redis behind a proxy."""

import os
import socket
from typing import Any

from django.conf import settings
from django.db import connections
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from classroom.serving.background import THREADS, BackgroundProcess, end_with_parent
from classroom.serving.network import allow_open_files

CONNECTIONS = 4096  # for each process
MOST_PROCESSES_BY_DEFAULT = 4


def process_count() -> int:
    return int(settings.WEB_PROCESSES) or min(os.cpu_count() or 1, MOST_PROCESSES_BY_DEFAULT)


def load_application() -> Any:
    """Build the WSGI application. granian calls this in each web process."""
    from classroom.wsgi import application

    end_with_parent()
    return BackgroundProcess(application, runs_jobs=False)


def serve_in_several_processes(listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    listener.close()  # granian would share a port that is taken, so ours served only to find out
    connections.close_all()
    allow_open_files(2 * CONNECTIONS)
    Granian(
        f"{__name__}:load_application",
        factory=True,
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=process_count(),
        blocking_threads=THREADS,
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
        log_dictconfig={**settings.LOGGING, "loggers": dict(settings.LOGGING["loggers"])},
    ).serve()
