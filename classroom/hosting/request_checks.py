"""What is wrong with a request whatever its route: its size, or text that no view could handle."""

import codecs
import re
from itertools import accumulate
from typing import Any
from urllib.parse import unquote
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest

from ladders.errors import gettext_noop

# Where a whole word list or class list may be sent as text rather than as a file.
TAKES_A_LIST = re.compile(r"/(api/v1/(classes/\d+/)?)?(word-lists|roster)/|/classes/")
TAKES_A_SCAN = re.compile(r"/(api/v1/)?classes/\d+/scans/$")
# Python's other codecs include some that give no text, and some that take minutes.
CHARSETS = ("utf-8", "utf-16", "utf-32", "ascii", "iso8859", "cp125")
UNREADABLE = "laddergram.unreadable"
JSON_TYPE = re.compile(r"(application|\*)/(json|\*)")  # all that REST framework reads as JSON
MAX_JSON_DEPTH = 32
DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}
ESCAPED_PAIR = re.compile(r"\\ud[89ab]..\\ud[c-f]..", re.IGNORECASE)
ESCAPED_SURROGATE = re.compile(r"\\ud[89a-f]", re.IGNORECASE)
SURROGATE_BYTES = re.compile("\xed[\xa0-\xbf][\x80-\xbf]")  # as UTF-8 would have it, in Latin-1

NULL = gettext_noop("It holds a null character. Nothing was changed.")
SURROGATE = gettext_noop("It holds a broken character (a lone surrogate). Nothing was changed.")
WRONG_CHARSET = gettext_noop("Its text cannot be read. Send it as UTF-8.")


class Unacceptable(Exception):
    """A request that is refused. `advice` is translated when shown, and filled with `values`."""

    def __init__(self, advice: str, status: int = 400, **values: Any) -> None:
        self.advice, self.status, self.values = advice, status, values


class Request(WSGIRequest):
    """A request that survives a bad charset, which Django reads before it can answer errors."""

    def __init__(self, environ: WSGIEnvironment) -> None:
        try:
            super().__init__(environ)
        except (LookupError, ValueError, TooManyFieldsSent):
            super().__init__(environ | {"CONTENT_TYPE": "", UNREADABLE: True})


def screen(request: HttpRequest) -> None:
    """Check a request. Raises Unacceptable, or Django's own error for an unreadable form."""
    _check_size(request)
    charset = request.encoding or "utf-8"
    if UNREADABLE in request.META or not codecs.lookup(charset).name.startswith(CHARSETS):
        raise Unacceptable(WRONG_CHARSET)
    _check_fields(request)
    if JSON_TYPE.fullmatch(request.content_type or ""):
        try:
            check_json(request.body.decode(charset))
        except UnicodeError:
            raise Unacceptable(WRONG_CHARSET) from None


def largest_upload(path: str) -> int:
    return settings.MAX_SCAN_BYTES if TAKES_A_SCAN.match(path) else settings.MAX_UPLOAD_BYTES


def _check_size(request: HttpRequest) -> None:
    if request.content_type == "multipart/form-data":
        limit = largest_upload(request.path_info)
    elif TAKES_A_LIST.match(request.path_info):
        limit = settings.MAX_UPLOAD_BYTES
    else:
        limit = settings.MAX_BODY_BYTES
    length = request.META.get("CONTENT_LENGTH", "")
    if length.isdecimal() and int(length) > limit:
        advice = gettext_noop("It is larger than %(limit)s MB. Nothing was changed.")
        raise Unacceptable(advice, 413, limit=limit // 2**20)
    if not length and "HTTP_TRANSFER_ENCODING" in request.META:  # Django would read nothing
        raise Unacceptable(gettext_noop("A request must state its Content-Length."), 411)


def _check_fields(request: HttpRequest) -> None:
    # Django would turn a surrogate's bytes into replacement characters, so look before it does.
    undecoded = [request.path_info, request.META.get("QUERY_STRING", ""), *request.headers.values()]
    if request.content_type == "application/x-www-form-urlencoded":
        undecoded.append(request.body.decode("latin-1"))
    if SURROGATE_BYTES.search(unquote(" ".join(undecoded), "latin-1")):
        raise Unacceptable(SURROGATE)
    texts = [request.path_info, *request.COOKIES.values(), request.headers.get("Authorization", "")]
    for fields in (request.GET, request.POST):
        for name, values in fields.lists():
            texts += [name, *map(str, values)]
    if any("\0" in text for text in texts):  # PostgreSQL can neither store nor look for it
        raise Unacceptable(NULL)


def check_json(text: str) -> None:
    """Check JSON unparsed: 16 MB of brackets would take hundreds of megabytes as objects."""
    text = text.replace("\\\\", "_").replace('\\"', "_")
    if "\\u0000" in text:
        raise Unacceptable(NULL)
    if ESCAPED_SURROGATE.search(ESCAPED_PAIR.sub("_", text)):
        raise Unacceptable(SURROGATE)
    tokens = re.finditer(r'"[^"]*"?|[][{}]', text)
    depths = accumulate(DEPTH_CHANGE.get(token[0], 0) for token in tokens)
    if any(depth > MAX_JSON_DEPTH for depth in depths):
        raise Unacceptable(gettext_noop("This JSON is nested too deeply."))
