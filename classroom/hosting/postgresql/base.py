"""Django's backend and its connection pool, for requests only, and quick to notice an outage.

Commands and jobs connect for themselves. They are few, so they need no limit, and neither wait for
requests nor keep them waiting. Their `close()` is real, which ends a lock, and a process that
forks has no pool to pass on.
"""

import threading
from functools import partial
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    """Each thread has its own."""

    answers_request = False
    _connection_pools: dict[str, ConnectionPool]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The pool would keep trying, at ever longer intervals, while requests wait for it.
        self.settings_dict["OPTIONS"]["pool"].update(
            reconnect_timeout=0, reconnect_failed=partial(_give_up, self.alias)
        )

    @property
    def pool(self) -> ConnectionPool | None:
        return super().pool if self.answers_request else None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        while self.pool and _has_hung_up(connection):
            connection._pool.putconn(connection)  # which replaces it
            connection = super().get_new_connection(conn_params)
        return connection


def _give_up(alias: str, pool: ConnectionPool) -> None:
    """Fail the waiting requests at once. The next request opens a new pool."""
    pools = DatabaseWrapper._connection_pools
    if pools.get(alias) is pool:
        del pools[alias]
    threading.Thread(target=pool.close, daemon=True).start()  # it waits for this very thread


def _has_hung_up(connection: psycopg.Connection) -> bool:
    """Unlike the pool's own check, this takes no round trip, and no pause after a failure."""
    try:
        connection.pgconn.consume_input()  # the server's last message, if it has stopped
        connection.pgconn.consume_input()  # and the end of the stream
    except psycopg.OperationalError:
        return True
    return False
