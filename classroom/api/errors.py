"""The engine's refusals, as API responses."""

from typing import Any

from rest_framework.response import Response
from rest_framework.views import exception_handler, set_rollback

from classroom.languages import say
from ladders import LadderError


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, LadderError):
        set_rollback()
        return Response({"detail": say(error.message)}, status=400)
    return exception_handler(error, context)
