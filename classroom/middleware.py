"""What every request and response passes through."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import translation

Handler = Callable[[HttpRequest], HttpResponseBase]
LANGUAGE_KEY = "language"
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def language(handle: Handler) -> Handler:
    """Speak the language of whoever is signed in, else that of the browser."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        code = request.session.get(LANGUAGE_KEY) or translation.get_language_from_request(request)
        translation.activate(code)
        request.LANGUAGE_CODE = code
        response = handle(request)
        response.headers.setdefault("Content-Language", code)
        return response

    return middleware


def guarding_headers(handle: Handler) -> Handler:
    """Allow no foreign script, and no cache: Back must show the next pupil nothing."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = handle(request)
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    return middleware


class Compression(GZipMiddleware):
    """Gzip text, for a class that shares one access point. Django pads it against BREACH."""

    TYPES = ("text/", "application/json", "application/vnd.oai.openapi", "image/svg+xml")
    ONE_PACKET = 1400

    def process_request(self, request: HttpRequest) -> None:
        # Compressing weakens a file's ETag, and WhiteNoise knows only the strong one.
        if "HTTP_IF_NONE_MATCH" in request.META:
            request.META["HTTP_IF_NONE_MATCH"] = request.headers["If-None-Match"].removeprefix("W/")

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        is_text = response.get("Content-Type", "").startswith(self.TYPES)
        is_long = int(response.get("Content-Length", 0)) > self.ONE_PACKET
        if is_text and is_long and response.status_code == 200 and request.method != "HEAD":
            return super().process_response(request, response)
        return response
