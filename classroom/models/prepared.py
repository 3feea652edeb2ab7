"""The reads and writes that every rung makes, without building their SQL each time.

Building the submission's query alone took a third of a rung's time. Opening a ladder and the
teachers' look-up of an assignment use prepared reads too.
"""

import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators

Row = TypeVar("Row", bound=Model)
# SQLite makes a waiting writer sleep ever longer. This wakes the next one at once.
_sqlite_turn = threading.Lock()


class PreparedQuery(Generic[Row]):
    def __init__(self, query: Callable[[], QuerySet[Row]], *stand_ins: int | str) -> None:
        """`query` filters by the stand-ins: values that it has no other use for."""
        self._query, self._stand_ins = query, stand_ins

    @cached_property
    def _compiled(self) -> tuple[Any, str, Any, Any, Any]:
        compiler: Any = self._query().order_by().query.get_compiler(connection=connection)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column[0] for column in compiler.select])
        # Django 5.2's own helper; the stubs describe a later release.
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
        return compiler, sql, parameters, converters, related

    def first(self, *values: int | str) -> Row | None:
        """The row, with its `select_related` rows, for these values in place of the stand-ins."""
        if any(isinstance(value, int) and value >= 2**63 for value in values):
            return None  # an id from an address, which no column could hold
        compiler, sql, parameters, converters, related = self._compiled
        given = dict(zip(self._stand_ins, values, strict=True))
        with connection.cursor() as cursor:
            cursor.execute(sql, [given.get(parameter, parameter) for parameter in parameters])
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
