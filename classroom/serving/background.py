"""The background process: it answers whatever is not a pupil's work, and runs a laptop's jobs.

A Python process runs one thread at a time, so a report, an import or a search would slow every
pupil who shared it. The web process keeps the pupils' routes, and hands all other requests to
this one, which has a lower priority. A new route needs no thought: it comes here.
"""

import gc
import io
import logging
import multiprocessing
import os
import re
import signal
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from importlib import import_module
from multiprocessing.connection import Client, Connection, Listener
from multiprocessing.process import BaseProcess
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.utils.translation import gettext_noop

from classroom.hosting.error_responses import SHORT_BREAK, refusal
from classroom.hosting.priority import lower_priority
from classroom.hosting.request_checks import Request, largest_upload
from classroom.serving.oversized import discard_unread_body
from ladders import is_rude

# Pupils' words, and what takes no time. These never wait for anything else.
WORD_ROUTES = re.compile(
    r"/(api/v1/(my/submissions|my/climb/\d+|outbox)/|my/relays/$|static/|healthz)"
)
# Pupils' pages take turns, or a class that signs in would slow the words of one that is climbing.
PAGE_ROUTES = re.compile(r"/(api/v1/my/|my/|card/|join|go/)")
PAGE_TURN_SECONDS = 10  # after which a page stops waiting for a turn
LESSON_THREADS = 48  # most are for pages to wait in
BACKGROUND_REQUESTS = 40  # at once. Each also takes a thread of the web process, to wait in
LARGE_SCANS = 2  # at once, since each is held in memory on its way
THREADS = LESSON_THREADS + BACKGROUND_REQUESTS
START_SECONDS = 60
CHUNK_BYTES = 2**18
logger = logging.getLogger(__name__)


class BackgroundProcess:
    """Keeps the process alive, and is the WSGI application that shares requests out."""

    def __init__(self, application: WSGIApplication, *, runs_jobs: bool) -> None:
        self._application, self._runs_jobs = application, runs_jobs
        self._places = threading.BoundedSemaphore(BACKGROUND_REQUESTS)
        self._scan_places = threading.BoundedSemaphore(LARGE_SCANS)
        self._page_turn = threading.Semaphore()
        self._ready, self._stopping = threading.Event(), threading.Event()
        self._process: BaseProcess | None = None
        self._address = ""
        threading.Thread(target=self._keep_alive, name="background watch", daemon=True).start()
        # Else each of a lesson's first words would load these for itself, while the rest wait.
        import_module(settings.ROOT_URLCONF)
        is_rude("")

    def stop(self) -> None:
        self._stopping.set()
        if self._process:
            self._process.kill()
            self._process.join()

    def _keep_alive(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy other threads' locks
        while not self._stopping.is_set():
            with suppress(OSError, EOFError):
                ours, its = context.Pipe(duplex=False)
                process = context.Process(target=_main, args=[its, self._runs_jobs], daemon=True)
                with ours:
                    with its:
                        process.start()
                    self._process = process
                    self._address = ours.recv()
                    self._ready.set()
                    ours.recv()  # nothing more is sent: this ends when the process does
            self._ready.clear()
            if not self._stopping.wait(1):
                logger.error("The background process has ended, and is started again")

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        length = environ.get("CONTENT_LENGTH") or "0"
        limit = largest_upload(environ["PATH_INFO"])
        is_refused_unread = not length.isdecimal() or int(length) > limit
        if is_refused_unread or WORD_ROUTES.match(environ["PATH_INFO"]):
            response = self._application(environ, start)
        elif PAGE_ROUTES.match(environ["PATH_INFO"]):
            response = self._in_turn(environ, start)
        elif int(length) > settings.MAX_UPLOAD_BYTES:
            response = self._hand_over_scan(environ, int(length), start)
        else:
            response = self._hand_over(environ, int(length), start)
        discard_unread_body(environ)
        return response

    def _in_turn(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        has_turn = self._page_turn.acquire(timeout=PAGE_TURN_SECONDS)
        try:
            return self._application(environ, start)
        finally:
            if has_turn:
                self._page_turn.release()

    def _hand_over_scan(
        self, environ: WSGIEnvironment, length: int, start: StartResponse
    ) -> Iterable[bytes]:
        if not self._scan_places.acquire(blocking=False):
            return _busy(environ, start)
        try:
            return self._hand_over(environ, length, start)
        finally:
            self._scan_places.release()

    def _hand_over(
        self, environ: WSGIEnvironment, length: int, start: StartResponse
    ) -> Iterable[bytes]:
        if not self._places.acquire(blocking=False):
            return _busy(environ, start)
        try:
            body = environ["wsgi.input"].read(length)
            self._ready.wait(START_SECONDS)
            connection = Client(self._address, authkey=multiprocessing.current_process().authkey)
            connection.send({name: text for name, text in environ.items() if isinstance(text, str)})
            connection.send_bytes(body)
            status, headers = connection.recv()
        except (OSError, EOFError):
            return _busy(environ, start)
        finally:
            self._places.release()
        start(status, headers)
        return _chunks(connection)


def _chunks(connection: Connection) -> Iterator[bytes]:
    with connection:
        yield from iter(connection.recv_bytes, b"")


def _busy(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
    advice = gettext_noop("The server could not answer just now. Try again in a moment.")
    response = refusal(Request(environ), 503, SHORT_BREAK, advice)
    start("503 Service Unavailable", [*response.items(), ("Retry-After", "5")])
    return [response.content]


def end_with_parent() -> None:
    """Exit when the parent does, or a killed server's processes would keep its port."""

    def watch(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent], name="orphan watch", daemon=True).start()


def _main(web_process: Connection, runs_jobs: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the web process to act on
    end_with_parent()
    from classroom.wsgi import application  # noqa: I001 (it sets Django up for the next line)
    from classroom.jobs import embedded

    import_module(settings.ROOT_URLCONF)  # at full priority, since the first request waits for it
    lower_priority()
    if runs_jobs:
        embedded.start_workers()
    embedded.start_fallback_worker()
    gc.freeze()
    authkey = multiprocessing.current_process().authkey
    threads = ThreadPoolExecutor(BACKGROUND_REQUESTS)
    with Listener(backlog=BACKGROUND_REQUESTS, authkey=authkey) as listener:
        web_process.send(listener.address)
        while True:
            with suppress(EOFError, ConnectionError, multiprocessing.AuthenticationError):
                threads.submit(_answer, application, listener.accept())


def _answer(application: Any, connection: Connection) -> None:
    with connection, suppress(OSError, EOFError):  # the browser has gone
        environ = connection.recv() | {"wsgi.input": io.BytesIO(connection.recv_bytes())}
        response = application(environ, lambda *head: connection.send(head))
        with closing(response):
            for content in response:
                for at in range(0, len(content), CHUNK_BYTES):
                    connection.send_bytes(content[at : at + CHUNK_BYTES])
        connection.send_bytes(b"")
