"""The locks that keep a restore and a running server apart. Each dies with its process.

A restore under a server would roll back the words that pupils have been told are saved. SQLite's
data is for one server or one restore, by a lock file. PostgreSQL's is for any number of servers
and workers, which share an advisory lock, or for one restore.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import Error, connection
from filelock import FileLock, Timeout

from classroom.backups.writer import is_migrated

ADVISORY_LOCK = 0x1ADDE8
BEAT_SECONDS = 0.5
# A restart of PostgreSQL drops every lock. A server is back within its 5 s `connect_timeout`.
RETURN_SECONDS = 6.0
# Or the lock of a host that has lost its power would stay for two hours.
NOTICE_A_DEAD_HOST = (
    "SET tcp_keepalives_idle = 10",
    "SET tcp_keepalives_interval = 5",
    "SET tcp_keepalives_count = 4",
)
OTHERS_ASK_FOR_IT = """
    SELECT 1 FROM pg_locks JOIN pg_database ON database = pg_database.oid
    WHERE locktype = 'advisory' AND objid = %s::bigint::oid AND NOT granted
        AND datname = current_database()
"""


@contextmanager
def _lock_file(advice: str) -> Iterator[None]:
    path = Path(connection.settings_dict["NAME"]).with_suffix(".lock")
    with ExitStack() as stack:
        try:
            settings.DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
            stack.enter_context(FileLock(path, blocking=False))
        except Timeout:
            problem = f"A Laddergram server or a restore is using the data in {path.parent}."
            raise CommandError(f"{problem} {advice}") from None
        except OSError as error:
            raise CommandError(f"Cannot write to {path.parent}: {error.strerror}") from None
        yield


class _SharedLock:
    """PostgreSQL's shared lock, on a connection of its own, since a pool closes idle ones."""

    def __init__(self) -> None:
        self._session: Any = None

    def take(self, *, wait: bool) -> None:
        """Try to take the lock. If the database does not answer, `keep` tries again."""
        with suppress(Error), connection.wrap_database_errors:
            driver = connection.Database  # type: ignore[attr-defined]
            self._session = driver.connect(**connection.get_connection_params(), autocommit=True)
            for statement in NOTICE_A_DEAD_HOST:
                self._session.execute(statement)
            function = "pg_advisory_lock_shared" if wait else "pg_try_advisory_lock_shared"
            if self._session.execute(f"SELECT {function}({ADVISORY_LOCK})").fetchone() == (False,):
                raise CommandError(
                    "A backup is being restored into this database. Wait until it is done."
                )
            return
        self._close()

    def keep(self, ended: threading.Event) -> None:
        while not ended.wait(BEAT_SECONDS):
            if not self._is_held():
                self._close()
                self.take(wait=True)  # a restore sees who waits, and gives way
        self._close()

    def _is_held(self) -> bool:
        with suppress(Error), connection.wrap_database_errors:
            return bool(self._session and self._session.execute("SELECT 1"))
        return False

    def _close(self) -> None:
        if self._session:
            self._session.close()
        self._session = None


@contextmanager
def lock_for_worker() -> Iterator[None]:
    """Keep restores out of PostgreSQL. On SQLite, the server's lock stands for its workers."""
    ended = threading.Event()
    if connection.vendor == "postgresql":
        lock = _SharedLock()
        lock.take(wait=False)
        threading.Thread(target=lock.keep, args=[ended], name="restore lock", daemon=True).start()
    try:
        yield
    finally:
        ended.set()


@contextmanager
def lock_for_server() -> Iterator[None]:
    advice = "Stop that server, or let the restore finish. One data folder is for one server."
    with _lock_file(advice) if connection.vendor == "sqlite" else lock_for_worker():
        yield


@contextmanager
def _advisory_lock(advice: str) -> Iterator[None]:
    """Lock on the connection that restores, so that losing the lock also ends the restore."""
    refusal = CommandError(
        f"A Laddergram server, worker or restore is using this database. {advice}"
    )
    with connection.cursor() as cursor:
        for statement in NOTICE_A_DEAD_HOST:
            cursor.execute(statement)
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [ADVISORY_LOCK])
        if not cursor.fetchone()[0]:
            raise refusal
        try:
            if is_migrated():  # as any server would have left it
                time.sleep(RETURN_SECONDS)
            cursor.execute(OTHERS_ASK_FOR_IT, [ADVISORY_LOCK])
            if cursor.fetchone():
                raise refusal
            yield
        finally:
            with suppress(Error):  # a lost connection has no lock
                cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])


@contextmanager
def lock_for_restore() -> Iterator[None]:
    advice = "Stop it first. Nothing was changed."
    with _lock_file(advice) if connection.vendor == "sqlite" else _advisory_lock(advice):
        yield
