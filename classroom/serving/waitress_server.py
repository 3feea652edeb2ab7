"""One web process, by waitress, for a laptop.

It reads a request in full before a thread takes it, so a tablet that leaves the Wi-Fi in
mid-request holds nobody up, though no proxy stands in front.
"""

import signal
import socket
import sys

import waitress
from django.conf import settings

from classroom.jobs.embedded import hand_back_running_jobs
from classroom.serving.background import THREADS, BackgroundProcess
from classroom.serving.network import allow_open_files
from classroom.serving.oversized import MAX_DISCARDED_BYTES, DiscardingChannel

# Windows lets one process watch 512 sockets.
CONNECTIONS = 500 if sys.platform == "win32" else 1000


def serve_in_this_process(listener: socket.socket) -> None:
    from classroom.wsgi import application

    def stop(*_: object) -> None:
        raise SystemExit  # waitress lets the running requests end, and returns

    allow_open_files(2 * CONNECTIONS)
    runs_jobs = not settings.REDIS_URL
    background = BackgroundProcess(application, runs_jobs=runs_jobs)
    server = waitress.create_server(
        background,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        # A browser opens six connections to load a page, and then needs one.
        channel_timeout=20,
        cleanup_interval=5,
        asyncore_use_poll=True,
        max_request_body_size=MAX_DISCARDED_BYTES + 1,
        clear_untrusted_proxy_headers=False,  # the settings say how far to believe them
        ident="Laddergram",
    )
    server.channel_class = DiscardingChannel
    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    server.run()
    background.stop()
    if runs_jobs:
        hand_back_running_jobs()
