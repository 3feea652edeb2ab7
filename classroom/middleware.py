"""What every request and response passes through."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils import translation

Handler = Callable[[HttpRequest], HttpResponseBase]
LANGUAGE_KEY = "language"


def language(handle: Handler) -> Handler:
    """Speak the language of whoever is signed in, else that of the browser."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        code = request.session.get(LANGUAGE_KEY) or translation.get_language_from_request(request)
        translation.activate(code)
        response = handle(request)
        response.headers.setdefault("Content-Language", code)
        return response

    return middleware


def no_store(handle: Handler) -> Handler:
    """Keep pages out of the browser's cache, so that Back shows the next pupil nothing."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = handle(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware
