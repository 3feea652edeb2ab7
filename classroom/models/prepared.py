"""A query whose SQL is built once.

Building the SQL for a submission with its puzzle, assignment and class took a third of the time
that a rung takes to mark. The query is still written with the ORM and `visible_to`.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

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
        related = get_related_populators(compiler.klass_info, compiler.select, connection.alias)
        return compiler, sql, parameters, converters, related

    def first(self, *values: int | str) -> Row | None:
        """The row, with its `select_related` rows, for these values in place of the stand-ins."""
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
