"""Putting a backup in the database's place: all of it, or nothing."""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from classroom.backups.archive import (
    DAMAGE,
    BackupTable,
    BadBackup,
    Manifest,
    models_at,
    read_manifest,
    read_rows,
)

DAMAGED = "This file is damaged, or is not a Laddergram backup."
# Django's own tables, and those that a server fills merely by being started and looked at.
INCIDENTAL = ("auth_", "django_", "classroom_site", "classroom_throttle", "classroom_dailypuzzle")
PLAIN_FIELDS = (models.IntegerField, models.CharField, models.TextField, models.BooleanField)


def check_backup(file: IO[bytes]) -> Manifest:
    """Read the whole backup, which also checks the zip's checksums. This needs no database."""
    try:
        with zipfile.ZipFile(file) as archive:
            manifest = read_manifest(archive)
            _check_tables(manifest)
            for table in manifest.tables:
                whole_rows = sum(
                    len(row) == len(table.columns) for row in read_rows(archive, table)
                )
                if whole_rows != table.rows:
                    raise BadBackup(DAMAGED)
    except DAMAGE:
        raise BadBackup(DAMAGED) from None
    return manifest


def _check_tables(manifest: Manifest) -> None:
    loader = MigrationLoader(None)
    if not set(manifest.migrations) <= set(loader.graph.nodes):
        raise BadBackup("A later release of Laddergram made this backup. Upgrade first.")
    expected = {
        name: {field.column for field in model._meta.local_concrete_fields}
        for name, model in models_at(loader, manifest.migrations).items()
    }
    if not expected or expected != {table.name: set(table.columns) for table in manifest.tables}:
        raise BadBackup(DAMAGED)


def _our_tables() -> list[str]:
    introspection = connection.introspection
    known = {*introspection.django_table_names(), "django_migrations"}
    return [n for n in introspection.table_names() if n in known or n.startswith("classroom_")]


def holds_data() -> bool:
    with connection.cursor() as cursor:
        for name in _our_tables():
            if not name.startswith(INCIDENTAL):
                cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(name)} LIMIT 1")
                if cursor.fetchone():
                    return True
    return False


def _reader_for(field: Any) -> Callable[[Any], Any] | None:
    """What turns a value in the file into one for the database, unless they are the same."""
    if isinstance(field.target_field if field.is_relation else field, PLAIN_FIELDS):
        return None
    database = transaction.get_connection()
    return lambda value: field.get_db_prep_save(field.to_python(value), database)


def _database_rows(
    archive: zipfile.ZipFile, table: BackupTable, model: type[models.Model]
) -> Iterator[list[Any]]:
    fields = {field.column: field for field in model._meta.local_concrete_fields}
    readers = [(at, _reader_for(fields[column])) for at, column in enumerate(table.columns)]
    needed = [(at, reader) for at, reader in readers if reader]
    for row in read_rows(archive, table):
        for at, reader in needed:
            row[at] = reader(row[at])
        yield row


def _insert(table: BackupTable, rows: Iterator[list[Any]]) -> None:
    quote = connection.ops.quote_name
    target = f"{quote(table.name)} ({', '.join(map(quote, table.columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(table.columns))
            while batch := list(islice(rows, 50)):  # Django would keep all of an iterator's rows
                cursor.executemany(f"INSERT INTO {target} VALUES ({places})", batch)


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    # SQLite can change tables inside a transaction only if foreign keys are off before it begins.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def _empty_tables_at(manifest: Manifest) -> dict[str, type[models.Model]]:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    for name in _our_tables():
        connection.cursor().execute(f"DROP TABLE {connection.ops.quote_name(name)}{cascade}")
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    then = [step for step in plan if (step[0].app_label, step[0].name) in manifest.migrations]
    executor.migrate(manifest.migrations, plan=then)
    if connection.vendor == "postgresql":  # adding a foreign key made it immediate
        connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")
    tables = models_at(executor.loader, manifest.migrations)
    for name in tables:  # a migration may have added rows, which the backup has as well
        connection.cursor().execute(f"DELETE FROM {connection.ops.quote_name(name)}")
    return tables


def restore_backup(file: IO[bytes], manifest: Manifest) -> None:
    """Rebuild the tables as they were at the backup, fill them, and migrate on from there."""
    try:
        with zipfile.ZipFile(file) as archive, _all_or_nothing():
            tables = _empty_tables_at(manifest)
            for table in manifest.tables:
                _insert(table, _database_rows(archive, table, tables[table.name]))
            connection.check_constraints()
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                connection.cursor().execute(statement)
            if connection.vendor == "postgresql":
                # A check left pending by one migration's rows would stop the next one's ALTER.
                connection.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE")
            executor = MigrationExecutor(connection)
            executor.migrate(executor.loader.graph.leaf_nodes())
    except (DataError, IntegrityError, ValidationError) as error:
        reason = str(error).partition("\n")[0]
        raise BadBackup(f"The database refused a row of this backup: {reason}") from None
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # or the first pages are planned for empty tables
