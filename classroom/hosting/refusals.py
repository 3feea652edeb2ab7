"""Answers that need no view and no database: too large, malformed, or the database is down."""

import re
import sys
from typing import Any

from django.conf import settings
from django.core.signals import got_request_exception
from django.db import InterfaceError, OperationalError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from classroom.middleware import Handler

# Where a whole word list or class list may be sent as text rather than as a file.
TAKES_A_LIST = re.compile(r"/(word-lists|roster)/|^/classes/")
ESCAPED_NUL = re.compile(rb"(?<!\\)(\\\\)*\\u0000")
NOT_ACCEPTED = gettext_noop("This could not be accepted")
SHORT_BREAK = gettext_noop("Laddergram is taking a short break")


def refusal(
    request: HttpRequest, status: int, heading: str, advice: str, **values: Any
) -> HttpResponse:
    language = translation.get_language_from_request(request)
    with translation.override(language):
        context = {"heading": _(heading), "advice": _(advice) % values, "LANGUAGE_CODE": language}
        if request.path_info.startswith("/api/"):
            return JsonResponse({"detail": context["advice"]}, status=status)
        return HttpResponse(render_to_string("jobs/refusal.html", context), status=status)


def _size_limit(request: HttpRequest) -> int:
    is_upload = request.content_type == "multipart/form-data"
    may_be_long = is_upload or TAKES_A_LIST.search(request.path_info)
    return int(settings.MAX_UPLOAD_BYTES if may_be_long else settings.MAX_BODY_BYTES)


def _holds_nul(request: HttpRequest) -> bool:
    """PostgreSQL can neither store nor look for this character."""
    texts = [request.path_info, *request.COOKIES.values(), request.headers.get("Authorization", "")]
    for fields in (request.GET, request.POST):
        for name, values in fields.lists():
            texts += [name, *map(str, values)]
    if any("\0" in text for text in texts):
        return True
    is_json = request.content_type == "application/json"
    return is_json and b"\\u0000" in request.body and bool(ESCAPED_NUL.search(request.body))


def screen_request(handle: Handler) -> Handler:
    """Refuse an oversized body before reading it, and text that no database could hold."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        length, limit = request.META.get("CONTENT_LENGTH", ""), _size_limit(request)
        if length.isdecimal() and int(length) > limit:
            advice = gettext_noop("It is larger than %(limit)s MB. Nothing was changed.")
            return refusal(request, 413, NOT_ACCEPTED, advice, limit=limit // 2**20)
        if not length and "HTTP_TRANSFER_ENCODING" in request.META:  # Django would read nothing
            advice = gettext_noop("A request must state its Content-Length.")
            return refusal(request, 411, NOT_ACCEPTED, advice)
        if _holds_nul(request):
            advice = gettext_noop("It holds a null character. Nothing was changed.")
            return refusal(request, 400, NOT_ACCEPTED, advice)
        return handle(request)

    return middleware


@receiver(got_request_exception)
def _note_outage(request: HttpRequest | None, **_signal: Any) -> None:
    # Unlike `process_exception`, this also hears of errors in middleware, such as the session's.
    if request and isinstance(sys.exception(), OperationalError | InterfaceError):
        request.META["laddergram.outage"] = True


def database_outage(handle: Handler) -> Handler:
    """Turn the 500 of a database that does not answer into a 503."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = handle(request)
        if "laddergram.outage" in request.META:
            advice = gettext_noop(
                "The database does not answer. Your work is safe. Try again in a moment."
            )
            response = refusal(request, 503, SHORT_BREAK, advice)
            response.headers["Retry-After"] = "5"
            response._has_been_logged = True  # type: ignore[attr-defined]
        return response

    return middleware
