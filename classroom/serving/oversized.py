"""Throwing away a body that is too large.

A browser reads no answer until it has sent everything, and a connection that closes on unread
bytes is reset. So the refusal is seen only if the rest is read, which is done up to a bound.
"""

from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from classroom.hosting.request_checks import largest_upload

MAX_DISCARDED_BYTES = 256 * 2**20
CHUNK_BYTES = 2**18


def discard_unread_body(environ: WSGIEnvironment) -> None:
    """Read and drop the rest of a body. granian hands over a request before its body is in."""
    length = environ.get("CONTENT_LENGTH", "")
    if length.isdecimal():
        is_worth_reading = settings.MAX_BODY_BYTES < int(length) <= MAX_DISCARDED_BYTES
    else:
        is_worth_reading = "HTTP_TRANSFER_ENCODING" in environ
    if is_worth_reading:
        with suppress(OSError):  # the sender has gone
            for _ in range(MAX_DISCARDED_BYTES // CHUNK_BYTES):
                if not environ["wsgi.input"].read(CHUNK_BYTES):
                    break


class _CappedBuffer(OverflowableBuffer):  # type: ignore[misc]
    """Counts all of a body, and keeps none that is past the limit."""

    length = 0
    limit = 0

    def append(self, data: bytes) -> None:
        self.length += len(data)
        if self.length <= self.limit:
            super().append(data)

    def __len__(self) -> int:
        return self.length


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    expect_continue: bool
    content_length: int
    body_rcv: Any

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        limit = largest_upload(self.path)
        is_spared = self.expect_continue and self.content_length > limit
        if is_spared or self.content_length > MAX_DISCARDED_BYTES:
            # The application refuses it at once, by its Content-Length header.
            self.body_rcv, self.content_length, self.expect_continue = None, 0, False
            self.headers["CONNECTION"] = "close"
        elif self.body_rcv is not None:
            self.body_rcv.buf = _CappedBuffer(self.adj.inbuf_overflow)
            self.body_rcv.buf.limit = limit


class DiscardingChannel(HTTPChannel):  # type: ignore[misc]
    """A waitress connection that drops an oversized body, rather than write it all to disk."""

    parser_class = _Parser
