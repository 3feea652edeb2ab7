"""A worksheet that belongs to no class. Its ladders travel in the form, as their keys."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from classroom.assignments import keys
from classroom.kinds import CARROLL
from classroom.printing.sheets import Sheet, Worksheet, page_options, printed_ladder
from ladders import Rules

MAX_LADDERS = 40
_LONGEST_KEY = keys.MAX_KEY_WORDS * 20


def check_count(ladders: Sequence[object]) -> None:
    if len(ladders) > MAX_LADDERS:
        message = _("A worksheet holds up to %(limit)s ladders.")
        raise ValidationError(message % {"limit": MAX_LADDERS})


def read_keys(texts: Sequence[str]) -> list[list[str]]:
    check_count(texts)
    found = [text[:_LONGEST_KEY].split() for text in texts]
    return [key for key in found if 2 <= len(key) <= keys.MAX_KEY_WORDS]


def under_rules(rules: Rules, key: list[str], *, prefer_everyday: bool) -> keys.FoundLadder:
    """The same key if it still holds, else a new search between its ends."""
    if keys.key_holds(rules, key):
        return keys.describe_key(rules, key)
    return keys.search(rules, key[0], key[-1], prefer_everyday=prefer_everyday)


def why_missing(ladders: Sequence[keys.FoundLadder]) -> list[str]:
    """The reason for each ladder that has no key."""
    reasons = []
    for ladder in ladders:
        if not ladder.key:
            words = {"start": ladder.start[:40], "end": ladder.end[:40]}
            none = _("No ladder from “%(start)s” to “%(end)s”.") % words
            reasons.append(" ".join([none, *ladder.result.why]))
    return reasons


def free_worksheet(
    rules: Rules, ladders: Sequence[keys.FoundLadder], options: dict[str, Any]
) -> Worksheet:
    if missing := why_missing(ladders):
        raise ValidationError(missing)
    described = tuple(
        printed_ladder(
            CARROLL,
            rules,
            ladder.key,
            shortest_steps=ladder.result.shortest_steps,
            shortest_count=ladder.result.count,
        )
        for ladder in ladders
    )
    sheet = Sheet(described, options["help_level"])
    return Worksheet((sheet,), language=rules.lexicon.language, **page_options(options))
