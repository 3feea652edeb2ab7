"""The reads and writes that store a rung or open a ladder, without building their SQL each time.

Building the submission's query alone would take a third of a rung's time. Use the plain ORM
everywhere else.
"""

import re
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators

DATE = re.compile(r"\d{4}-\d\d-\d\d")  # as text, which is how SQLite is given one
Row = TypeVar("Row", bound=Model)
# SQLite makes a waiting writer sleep ever longer. This wakes the next one at once.
_sqlite_turn = threading.Lock()


@dataclass(frozen=True)
class _Slot:
    """The place, among a query's parameters, of one of the values that `first` is given."""

    index: int


def _constant(parameter: Any, when_built_again: Any) -> Any:
    """Return a parameter that is safe to keep. A date never is: it may well be today's."""
    if parameter != when_built_again or DATE.match(str(parameter)):
        raise ValueError(f"A prepared query would freeze the value {parameter}.")
    return parameter


class PreparedQuery(Generic[Row]):
    """A query for one row, whose SQL is built at its first use and then kept.

    `query` takes a value of each of the `types`, and filters by it as it is. Anything else in the
    query is fixed for good, so a time or a value that varies raises ValueError: use `Now()`.
    """

    def __init__(self, query: Callable[..., QuerySet[Row]], *types: type[int | str]) -> None:
        self.query, self._types = query, types

    def _build(self, lowest: int) -> tuple[Any, str, Sequence[Any], list[int | str]]:
        """The compiler, SQL and parameters for stand-in values from `lowest` up, and those."""
        stand_ins = [kind(lowest + index) for index, kind in enumerate(self._types)]
        compiler: Any = self.query(*stand_ins).order_by().query.get_compiler(connection=connection)
        sql, parameters = compiler.as_sql()
        return compiler, sql, parameters, stand_ins

    @cached_property
    def _compiled(self) -> tuple[Any, str, list[Any], Any, Any]:
        # Built twice with other stand-ins, so that no constant can be taken for one of them.
        compiler, sql, parameters, stand_ins = self._build(-100)
        _, other_sql, other_parameters, other_stand_ins = self._build(-200)
        if sql != other_sql:
            raise ValueError("A prepared query must have the same SQL for all values.")
        pairs = list(zip(stand_ins, other_stand_ins, strict=True))
        template = [
            _Slot(pairs.index(pair)) if pair in pairs else _constant(*pair)
            for pair in zip(parameters, other_parameters, strict=True)
        ]
        if any(_Slot(index) not in template for index in range(len(pairs))):
            raise ValueError("A prepared query must filter by each of its values.")
        converters = compiler.get_converters([column[0] for column in compiler.select])
        # Django 5.2's own helper; the stubs describe a later release.
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
        return compiler, sql, template, converters, related

    def first(self, *values: int | str) -> Row | None:
        """The row of `query(*values)`, with its `select_related` rows."""
        if any(isinstance(value, int) and value >= 2**63 for value in values):
            return None  # an id from an address, which no column could hold
        compiler, sql, template, converters, related = self._compiled
        parameters = [values[each.index] if isinstance(each, _Slot) else each for each in template]
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            rows = cursor.fetchall()
        for row in compiler.apply_converters(rows, converters):
            model: type[Row] = compiler.klass_info["model"]
            names = [field.attname for field in model._meta.concrete_fields]
            found = model.from_db(connection.alias, names, row[: len(names)])
            for populator in related:
                populator.populate(row, found)
            return found
        return None


def update_and_insert(
    row: Model, revision: int, changes: dict[str, Any], new_rows: Sequence[Model]
) -> bool:
    """Change the row and add the new ones, all or nothing, unless its revision has moved on."""
    database = connections[DEFAULT_DB_ALIAS]
    changed = [field for field in row._meta.concrete_fields if field.name in changes]
    columns = ", ".join(f'"{field.column}" = %s' for field in changed)
    update = f'UPDATE "{row._meta.db_table}" SET {columns} WHERE id = %s AND revision = %s'
    values = [field.get_db_prep_save(changes[field.name], database) for field in changed]
    values += [row.pk, revision]
    inserts = [_insert(new_row, database) for new_row in new_rows]
    alone = not database.in_atomic_block
    if alone and database.vendor == "postgresql" and len(inserts) == 1:
        # One statement is a transaction by itself, and one trip to the server in place of four.
        ((insert, new_values),) = inserts
        with database.cursor() as cursor:
            sql = f"WITH moved AS ({update} RETURNING id) {insert} FROM moved"
            cursor.execute(sql, values + new_values)
            return bool(cursor.rowcount)
    turn = _sqlite_turn if alone and database.vendor == "sqlite" else nullcontext()
    with turn, transaction.atomic(), database.cursor() as cursor:
        cursor.execute(update, values)
        if not cursor.rowcount:
            return False
        for insert, new_values in inserts:
            cursor.execute(insert, new_values)
    return True


def _insert(row: Model, database: Any) -> tuple[str, list[Any]]:
    fields = [field for field in row._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    values = [field.get_db_prep_save(vars(row)[field.attname], database) for field in fields]
    return f'INSERT INTO "{row._meta.db_table}" ({columns}) SELECT {blanks}', values
