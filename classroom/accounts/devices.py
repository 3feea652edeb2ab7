"""The cookie that tells one browser from another, since a whole school shares one address."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Concatenate, ParamSpec

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from classroom.accounts.limits import DAY

P = ParamSpec("P")

DEVICE_COOKIE = "device"
MAX_MARKS = 80  # a shared tablet serves a few classes, and a cookie is sent with every request
_COOKIE = re.compile(r"[0-9a-f]{24}(\.[0-9a-f]{12})*")


@dataclass
class Device:
    """A random id, and a mark for each thing that this browser has proved it knows.

    Anyone can make up an id, so a limit on a device needs a wider limit behind it. A mark cannot
    be made up or moved to another id, and it tells a reader nothing.
    """

    id: str = field(default_factory=lambda: secrets.token_hex(12))
    marks: list[str] = field(default_factory=list)

    @classmethod
    def from_cookie(cls, cookie: str) -> "Device":
        if not _COOKIE.fullmatch(cookie):
            return cls()
        device_id, *marks = cookie.split(".")
        return cls(device_id, marks[-MAX_MARKS:])

    @property
    def cookie(self) -> str:
        return ".".join([self.id, *self.marks])

    def knows(self, subject: str) -> bool:
        return self._mark(subject) in self.marks

    def remember(self, subject: str) -> None:
        mark = self._mark(subject)
        self.marks = [*(other for other in self.marks if other != mark), mark][-MAX_MARKS:]

    def _mark(self, subject: str) -> str:
        return salted_hmac("device", f"{self.id} {subject}", algorithm="sha256").hexdigest()[:12]


def with_device(
    view: Callable[Concatenate[HttpRequest, Device, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Pass the device to the view, and store what it has learnt. It outlasts signing out."""

    @wraps(view)
    def wrapped(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        device = Device.from_cookie(request.COOKIES.get(DEVICE_COOKIE, ""))
        response = view(request, device, *args, **kwargs)
        response.set_cookie(
            DEVICE_COOKIE,
            device.cookie,
            max_age=365 * DAY,
            httponly=True,
            samesite="Lax",
            secure=settings.SESSION_COOKIE_SECURE,
        )
        return response

    return wrapped
