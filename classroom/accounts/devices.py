"""Telling one browser from another, since a whole school shares one address."""

import re
import secrets
from dataclasses import dataclass, field

from django.utils.crypto import salted_hmac

MOST_MARKS = 80  # a shared tablet serves a few classes, and a cookie is sent with every request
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
        return cls(device_id, marks[-MOST_MARKS:])

    @property
    def cookie(self) -> str:
        return ".".join([self.id, *self.marks])

    def knows(self, subject: str) -> bool:
        return self._mark(subject) in self.marks

    def remember(self, subject: str) -> None:
        mark = self._mark(subject)
        self.marks = [*(other for other in self.marks if other != mark), mark][-MOST_MARKS:]

    def _mark(self, subject: str) -> str:
        return salted_hmac("device", f"{self.id} {subject}", algorithm="sha256").hexdigest()[:12]
