"""The API's exception handler, which turns every refusal into a response."""

from typing import Any

from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from classroom.errors import REFUSALS, Refusal, Throttled, as_validation_error


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """A `Refusal` answers `{"detail": reason}`, and any other ValidationError field by field."""
    if not isinstance(error, REFUSALS):
        return exception_handler(error, context)
    error = as_validation_error(error)
    if not isinstance(error, Refusal):
        return Response(serializers.as_serializer_error(error), 400)
    response = Response({"detail": str(error)}, error.status)
    if isinstance(error, Throttled) and error.retry_after:
        response["Retry-After"] = error.retry_after
    return response
