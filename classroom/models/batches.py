"""Writing many rows in short transactions.

On SQLite each write stops every pupil, and PostgreSQL takes 65,535 parameters in one statement.
"""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import (
    DEFAULT_DB_ALIAS,
    IntegrityError,
    OperationalError,
    connection,
    connections,
    transaction,
)
from django.db.models import Model, QuerySet

Item = TypeVar("Item")

ROWS_IN_A_BATCH = 100
ATTEMPTS = 100
LOCK_NOT_AVAILABLE, DEADLOCK = "55P03", "40P01"
# Or two runs of batches would fill each other's gaps.
_turn = threading.RLock()


def batches(items: Sequence[Item], size: int = ROWS_IN_A_BATCH) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


@contextmanager
def short_transaction() -> Iterator[None]:
    """One transaction of many in a row. On SQLite, a gap as long as itself follows it.

    A writer that waits there sleeps about as long again as it has waited, so it wakes in the gap.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    with _turn:
        with transaction.atomic():
            began = time.monotonic()
            yield
        time.sleep(time.monotonic() - began)


def write_with_retries(write: Callable[[], Item]) -> Item:
    """Run `write` in a short transaction, and again if another request got in its way.

    On PostgreSQL it lets go of its locks before a deadlock could fail that other request.
    """
    attempts_left = ATTEMPTS
    while True:
        try:
            with short_transaction():
                if connection.vendor == "postgresql":
                    with connection.cursor() as cursor:
                        cursor.execute("SET LOCAL lock_timeout = '200ms'")
                return write()
        except (IntegrityError, OperationalError) as error:
            attempts_left -= 1
            waited = getattr(error.__cause__, "sqlstate", None) in (LOCK_NOT_AVAILABLE, DEADLOCK)
            if not (attempts_left and (waited or isinstance(error, IntegrityError))):
                raise


def delete_in_batches(rows: QuerySet[Any], size: int = ROWS_IN_A_BATCH) -> None:
    """Delete the rows. A batch takes its cascade along, so delete any large one first."""
    for ids in batches(list(rows.order_by().values_list("pk", flat=True)), size):
        write_with_retries(rows.filter(pk__in=ids).delete)


def update_rows(rows: Sequence[Model], names: Sequence[str]) -> None:
    """Save these fields of each row. `bulk_update` takes over a second to build SQL for 2,000."""
    if not rows:
        return
    meta, database = rows[0]._meta, connections[DEFAULT_DB_ALIAS]
    fields = [field for field in meta.concrete_fields if field.name in names]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [
        [*(field.get_db_prep_save(vars(row)[field.attname], database) for field in fields), row.pk]
        for row in rows
    ]
    with transaction.atomic(), database.cursor() as cursor:
        cursor.executemany(f'UPDATE "{meta.db_table}" SET {columns} WHERE id = %s', values)
