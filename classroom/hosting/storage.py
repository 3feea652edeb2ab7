"""Whether the database can store more, and if not, why.

It uses no model, since a new process imports it before Django is set up.
"""

import errno
import logging
import secrets
import shutil
import sqlite3
import tempfile
import threading
import time
from enum import StrEnum
from pathlib import Path

from django.db import Error, connection

# More than a rung needs, so that a disk on which writes begin to fail counts as full.
PROBE_BYTES = 2**18
PROBE_SECONDS = 5  # how long a finding stands
LOW_BYTES = 500 * 2**20
logger = logging.getLogger(__name__)


class StorageState(StrEnum):
    """Whether the database can be written. The values are what /healthz says."""

    OK = "ok"
    FULL = "disk full"
    READ_ONLY = "read-only"
    DOWN = "down"


# By the system's errno, SQLite's result code, and PostgreSQL's SQLSTATE.
SYSTEM_CAUSES = {
    errno.ENOSPC: StorageState.FULL,
    errno.EDQUOT: StorageState.FULL,
    errno.EROFS: StorageState.READ_ONLY,
}
SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: StorageState.FULL,
    sqlite3.SQLITE_READONLY: StorageState.READ_ONLY,
}
POSTGRESQL_CAUSES = {"53100": StorageState.FULL, "25006": StorageState.READ_ONLY}
LOG_LINES = {
    StorageState.OK: "The database can store again",
    StorageState.FULL: (
        "The database's disk is full. Nothing can be saved until there is room on it"
    ),
    StorageState.READ_ONLY: (
        "The database is read-only. Nothing can be saved until it may be written to"
    ),
}

_probing = threading.Lock()
_found, _stands_until = StorageState.OK, 0.0
_was_low = False


def cause_of(error: BaseException | None) -> StorageState | None:
    """FULL or READ_ONLY, if that is why this error was raised."""
    if isinstance(error, OSError):
        return SYSTEM_CAUSES.get(error.errno or 0)
    if not isinstance(error, Error):
        return None
    code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):  # these hide the system's reason
        return _folder_fault()
    sqlstate = getattr(error.__cause__, "sqlstate", "")
    return SQLITE_CAUSES.get(code) or POSTGRESQL_CAUSES.get(sqlstate)


def note(found: StorageState) -> None:
    """Remember the state that a write has revealed, and log it if it has changed."""
    global _found, _stands_until
    if found != _found:
        logger.log(logging.WARNING if found == StorageState.OK else logging.ERROR, LOG_LINES[found])
    _found, _stands_until = found, time.monotonic() + PROBE_SECONDS
    if found == StorageState.READ_ONLY and connection.connection and not connection.in_atomic_block:
        # One that was opened read-only stays so. The first line keeps it out of the pool.
        connection.connection.close()
        connection.close()


def state(*, fresh: bool = False) -> StorageState:
    """The state of the storage. Unless `fresh`, a write is tried only every few seconds."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM classroom_site")
        if (fresh or time.monotonic() >= _stands_until) and _probing.acquire(blocking=fresh):
            try:
                note(_probe())
            finally:
                _probing.release()
    except Error as error:
        if not (cause := cause_of(error)):
            return StorageState.DOWN
        note(cause)
    return _found


def _probe() -> StorageState:
    """Try a write that needs new room: on a full disk, a row can often still change in place."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM classroom_site WHERE false")  # refused if read-only
            return _folder_fault() or StorageState.OK
        cursor.execute("SELECT has_database_privilege(current_database(), 'TEMPORARY')")
        if cursor.fetchone()[0]:
            cursor.execute(
                f"CREATE TEMPORARY TABLE probe_{secrets.token_hex(8)} ON COMMIT DROP AS "
                f"SELECT repeat('x', 1024) FROM generate_series(1, {PROBE_BYTES // 1024})"
            )
    return StorageState.OK


def _folder() -> Path:
    return Path(connection.settings_dict["NAME"]).parent


def _folder_fault() -> StorageState | None:
    try:
        with tempfile.TemporaryFile(dir=_folder()) as file:
            file.write(secrets.token_bytes(PROBE_BYTES))  # a disk may compress zeros away
    except OSError as error:
        return cause_of(error)
    return None


def little_room() -> int | None:
    """The free bytes, if they are few. PostgreSQL does not tell how much room it has."""
    if connection.vendor != "sqlite":
        return None
    free = shutil.disk_usage(_folder()).free
    return free if free < LOW_BYTES else None


def watch() -> None:
    """Check the storage, as a chore, so that the log tells of trouble if nobody polls /healthz."""
    global _was_low
    state()
    free = little_room()
    if free is not None and not _was_low:
        logger.warning("The database's disk is nearly full: %s MB are left", free // 2**20)
    _was_low = free is not None
