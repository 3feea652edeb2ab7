"""The reads and writes that every rung makes, without building their SQL each time.

Building it took over half of the time that a rung takes. Everything else uses the ORM as usual.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators

Row = TypeVar("Row", bound=Model)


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


def insert(rows: Sequence[Model]) -> None:
    """As `bulk_create`, but the rows do not learn their ids."""
    database, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({", ".join(["%s"] * len(fields))})'
    with database.cursor() as cursor:
        for row in rows:
            cursor.execute(
                sql, [f.get_db_prep_save(vars(row)[f.attname], database) for f in fields]
            )


def update_revision(row: Model, revision: int, changes: dict[str, Any]) -> bool:
    """As `filter(pk=row.pk, revision=revision).update(**changes)`."""
    database, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields = [field for field in meta.concrete_fields if field.name in changes]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [field.get_db_prep_save(changes[field.name], database) for field in fields]
    with database.cursor() as cursor:
        sql = f'UPDATE "{meta.db_table}" SET {columns} WHERE id = %s AND revision = %s'
        cursor.execute(sql, [*values, row.pk, revision])
        return bool(cursor.rowcount)
