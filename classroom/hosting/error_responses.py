"""Errors that no view answers: JSON under /api/, and elsewhere a page that needs no database."""

import sys
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core import exceptions
from django.core.signals import got_request_exception
from django.db import InterfaceError, OperationalError
from django.dispatch import receiver
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseNotAllowed,
    JsonResponse,
)
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views import defaults

from classroom.hosting import storage
from classroom.hosting.request_checks import Unacceptable, screen
from classroom.hosting.storage import StorageState

Handler = Callable[[HttpRequest], HttpResponseBase]

NOT_ACCEPTED = gettext_noop("This could not be accepted")
SHORT_BREAK = gettext_noop("Laddergram is taking a short break")
# A child may be the one who reads these.
OUTAGE_ADVICE = {
    StorageState.DOWN: gettext_noop(
        "The database does not answer. Your work is safe. Try again in a moment."
    ),
    StorageState.FULL: gettext_noop(
        "The computer that keeps your work is full, so nothing new can be saved just now. "
        "What was saved before is safe. Tell your teacher, or whoever looks after Laddergram."
    ),
    StorageState.READ_ONLY: gettext_noop(
        "The computer that keeps your work is not allowed to save anything new just now. "
        "What was saved before is safe. Tell your teacher, or whoever looks after Laddergram."
    ),
}


def is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def refusal(
    request: HttpRequest, status: int, heading: str, advice: str, **values: Any
) -> HttpResponse:
    # The user's own language, if the request came as far as the session.
    language = getattr(request, "LANGUAGE_CODE", "")
    language = language or translation.get_language_from_request(request)
    with translation.override(language):
        context = {"heading": _(heading), "advice": _(advice) % values, "LANGUAGE_CODE": language}
        if is_for_api(request):
            return JsonResponse({"detail": context["advice"]}, status=status)
        return HttpResponse(render_to_string("jobs/refusal.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    limit = None
    match exception:
        case exceptions.TooManyFilesSent():
            advice = gettext_noop("It holds more than %(limit)s files. Nothing was changed.")
            limit = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        case exceptions.TooManyFieldsSent():
            advice = gettext_noop("It holds more than %(limit)s fields. Nothing was changed.")
            limit = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        case exceptions.DisallowedHost():
            advice = gettext_noop(
                "Laddergram does not answer at this address. Use the one that your school gave "
                "you, which is its setting LADDERGRAM_URL."
            )
        case _:
            advice = gettext_noop("The request was damaged or incomplete. Try again.")
    return refusal(request, 400, NOT_ACCEPTED, advice, limit=limit)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return refusal(request, 403, NOT_ACCEPTED, gettext_noop("You are not allowed to do this."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_for_api(request):
        return refusal(request, 404, NOT_ACCEPTED, gettext_noop("There is nothing here"))
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if is_for_api(request):
        advice = gettext_noop("Something went wrong on the server.")
        return refusal(request, 500, SHORT_BREAK, advice)
    return defaults.server_error(request)


def screen_request(handle: Handler) -> Handler:
    """Middleware: refuse what no view could handle, and explain Django's empty 405."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            screen(request)
        except Unacceptable as flaw:
            return refusal(request, flaw.status, NOT_ACCEPTED, flaw.advice, **flaw.values)
        response = handle(request)
        if isinstance(response, HttpResponseNotAllowed):
            advice = gettext_noop("This address cannot be opened in this way. Nothing was changed.")
            allowed, response = response["Allow"], refusal(request, 405, NOT_ACCEPTED, advice)
            response["Allow"] = allowed
        return response

    return middleware


def _is_faulty_query(error: Exception) -> bool:
    """Whether the query is wrong or past the database's limits, so that waiting would not help."""
    cause = error.__cause__
    return (
        getattr(cause, "sqlite_errorname", None) in ("SQLITE_ERROR", "SQLITE_TOOBIG")
        or (getattr(cause, "sqlstate", None) or "").startswith("54")
        or "number of parameters" in str(cause)  # libpq refuses these itself, with no code
    )


@receiver(got_request_exception)
def _note_outage(request: HttpRequest | None, **_signal: Any) -> None:
    # Unlike `process_exception`, this also hears of errors in middleware, such as the session's.
    error = sys.exception()
    if cause := storage.cause_of(error):
        if not isinstance(error, OSError):  # an upload's disk need not be the database's
            storage.note(cause)
    elif isinstance(error, OperationalError | InterfaceError) and not _is_faulty_query(error):
        cause = StorageState.DOWN
    if request and cause:
        request.META["laddergram.outage"] = cause


def database_outage(handle: Handler) -> Handler:
    """Turn the 500 of a database that does not answer, or cannot store, into a 503."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = handle(request)
        if cause := request.META.get("laddergram.outage"):
            response = refusal(request, 503, SHORT_BREAK, OUTAGE_ADVICE[cause])
            response.headers["Retry-After"] = "5"
            response._has_been_logged = True  # type: ignore[attr-defined]
        return response

    return middleware
