"""Limits that only wrong guesses count against."""

from collections.abc import Iterable
from dataclasses import dataclass

from classroom.web import throttle

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


@dataclass(frozen=True)
class Limit:
    key: str
    misses: int
    seconds: int


def any_reached(limits: Iterable[Limit]) -> bool:
    return any(throttle.is_exhausted(limit.key, limit=limit.misses) for limit in limits)


def count_miss(limits: Iterable[Limit]) -> None:
    for limit in limits:
        throttle.attempt(limit.key, limit=limit.misses, seconds=limit.seconds)
