"""Checks of parsed JSON. A shape takes a value and gives it back, or raises `Misshapen`.

Serializers would turn a number into text, and take seconds over the largest set.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

Shape = Callable[[Any], Any]
# Colour codes, control characters, and what would show a text in another order than it is checked.
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Misshapen(Exception):
    def __init__(self, problem: str, *path: str | int) -> None:
        self.problem, self.path = problem, list(path)


@contextmanager
def inside(*path: str | int) -> Iterator[None]:
    try:
        yield
    except Misshapen as error:
        error.path[:0] = path
        raise


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise Misshapen(_("It must be true or false."))
    return value


def text(limit: int) -> Shape:
    def read(value: Any) -> str:
        if not isinstance(value, str) or len(value) > limit:
            problem = _("It must be a text of up to %(limit)s characters.")
            raise Misshapen(problem % {"limit": limit})
        return _UNSEEN.sub("", value).strip()

    return read


def matching(is_right: Callable[[str], object]) -> Shape:
    """A text that passes this test."""

    def read(value: Any) -> str:
        if not (isinstance(value, str) and len(value) <= 60 and is_right(value)):
            raise not_allowed(value)
        return value

    return read


def not_allowed(value: Any, *path: str | int) -> Misshapen:
    problem = _("“%(value)s” is not allowed here.") % {"value": str(value)[:40]}
    return Misshapen(problem, *path)


def one_of(choices: Collection[str]) -> Shape:
    return matching(frozenset(choices).__contains__)


def or_null(shape: Shape) -> Shape:
    return lambda value: None if value is None else shape(value)


def list_of(shape: Shape, most: int, least: int = 0) -> Shape:
    def read(value: Any) -> list[Any]:
        if not isinstance(value, list) or not least <= len(value) <= most:
            problem = _("It must be a list of %(least)s to %(most)s entries.")
            raise Misshapen(problem % {"least": least, "most": most})
        done: list[Any] = []
        try:
            done.extend(map(shape, value))
        except Misshapen as error:
            error.path.insert(0, len(done) + 1)
            raise
        return done

    return read


def fields_of(value: Any, shapes: Mapping[str, Shape], *required: str) -> dict[str, Any]:
    """The fields that an object gives. It may give no others."""
    if not isinstance(value, dict):
        raise Misshapen(_("It must be a JSON object."))
    if missing := [name for name in required if name not in value]:
        raise Misshapen(_("It is missing."), missing[0])
    fields = {}
    for name, each in value.items():
        if name not in shapes:
            raise not_allowed(name)
        with inside(name):
            fields[name] = shapes[name](each)
    return fields
