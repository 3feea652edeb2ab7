"""Ordering names as a dictionary does, alike on SQLite and PostgreSQL.

Neither database's own order will do: SQLite files Émile after Zoë, and PostgreSQL's depends on the
locale that it was installed with.
"""

import string
import unicodedata
from typing import Any

from django.db.backends.signals import connection_created
from django.db.models import CharField, Func, Value
from django.db.models.functions import Collate, Replace
from django.dispatch import receiver

_GREEK_AND_CYRILLIC = "".join(map(chr, [*range(0x391, 0x3A2), *range(0x3A3, 0x3AA)]))
_GREEK_AND_CYRILLIC += "".join(map(chr, range(0x400, 0x430)))
_CAPITALS = string.ascii_uppercase + _GREEK_AND_CYRILLIC
# Each letter of the first is filed under its partner in the second.
_LETTERS, _FILED_UNDER = _CAPITALS + "ØøŁłĐđÐðı", _CAPITALS.lower() + "oollddddi"
_IGNORED = "'’" + "".join(map(chr, range(0x300, 0x370)))  # apostrophes and accents
_LIGATURES = {"ß": "ss", "Æ": "ae", "æ": "ae", "Œ": "oe", "œ": "oe"}
_TABLE = str.maketrans(_LETTERS, _FILED_UNDER, _IGNORED) | str.maketrans(_LIGATURES)


def filing_key(name: str) -> str:
    """The name without capitals, accents and apostrophes."""
    return unicodedata.normalize("NFD", name).translate(_TABLE)


class FilingKey(Func):
    """`filing_key` of a column, to order by."""

    function = "filing_key"
    arity = 1
    output_field = CharField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        key = Func(*self.source_expressions, template="NORMALIZE(%(expressions)s, NFD)")
        key = Func(key, Value(_LETTERS + _IGNORED), Value(_FILED_UNDER), function="TRANSLATE")
        for ligature, letters in _LIGATURES.items():
            key = Replace(key, Value(ligature), Value(letters))
        return compiler.compile(Collate(key, "C"))


@receiver(connection_created)
def _teach_sqlite(connection: Any, **_signal: Any) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_function("filing_key", 1, filing_key, deterministic=True)
