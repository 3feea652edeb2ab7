"""Lending each request one of its process's few connections to PostgreSQL."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import connection, connections


def with_pool(application: WSGIApplication) -> WSGIApplication:
    """Lend each request a connection, from its first query until its response is ready to send."""

    def pooled(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        database: Any = connections["default"]
        database.close()  # any that the thread opened for itself, while it sent a response
        database.answers_request = True
        try:
            return application(environ, start)
        finally:
            database.close()
            database.answers_request = False

    return pooled if connection.vendor == "postgresql" else application


def give_back_connection() -> None:
    """Return the connection to the pool before long work. The next query borrows another."""
    if getattr(connection, "answers_request", False) and not connection.in_atomic_block:
        connection.close()


def borrow_from_pool() -> None:
    """Make this thread borrow its connections from the pool, as a request does."""
    database: Any = connections["default"]
    database.answers_request = True
