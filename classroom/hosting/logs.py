"""Log lines that say where something failed, and never with whose data."""

import copy
import logging
import traceback
from typing import Any

from django.db import OperationalError

# Any other exception may quote a name, a password or a row. These speak only of the machine.
QUOTABLE = (OperationalError, ImportError, ConnectionError, TimeoutError, MemoryError)


class DiscreetFormatter(logging.Formatter):
    """Shows a request as its route's pattern, and an exception as its type and its frames."""

    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        record.exc_text = None  # another formatter may have left its own version here
        if request := getattr(record, "request", None):
            match = getattr(request, "resolver_match", None)
            route = f"/{match.route}" if match else "(before routing)"
            record.msg, record.args = "%s %s failed", (request.method, route)
        elif record.name == "waitress":
            record.args = ()  # they hold the path
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        error: BaseException | None = ei[1]
        causes: list[BaseException] = []
        while error is not None and error not in causes:
            causes.append(error)
            error = None if isinstance(error, QUOTABLE) else error.__cause__ or error.__context__
        return "\nwhich led to\n".join(_describe(cause) for cause in reversed(causes))


def _describe(error: BaseException) -> str:
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    if isinstance(error, QUOTABLE):
        name += ": " + str(error).partition("\n")[0]
    # An outage fails every request alike, so its last frames say enough.
    limit = -2 if isinstance(error, OperationalError) else None
    return "".join(traceback.format_tb(error.__traceback__, limit)) + name
