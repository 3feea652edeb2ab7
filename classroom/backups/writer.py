"""Writing a backup while the server runs."""

import io
import os
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from classroom.backups.archive import (
    DAMAGE,
    MANIFEST,
    BackupTable,
    BadBackup,
    Manifest,
    encode_row,
    member_name,
    models_at,
    read_manifest,
)

# Told now and then how much is written, from 0 to 1. What it raises ends the backup.
Watcher = Callable[[float], None]


class CannotBackUp(Exception):
    """No backup can be made. The text says why."""


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read the database as of one moment, and hold up no writer."""
    if connection.vendor == "sqlite":
        connection.cursor().execute("BEGIN DEFERRED")  # `atomic` would take the write lock
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def _write_table(
    archive: zipfile.ZipFile, model: type[models.Model], watch: Callable[[int], None]
) -> BackupTable:
    fields = model._meta.local_concrete_fields
    # One row may hold a whole PDF or word list.
    is_bulky = any(isinstance(field, models.BinaryField | models.TextField) for field in fields)
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    count, chunk_size = 0, 10 if is_bulky else 2000
    member = archive.open(member_name(model._meta.db_table), "w", force_zip64=True)
    with io.TextIOWrapper(member, encoding="ascii", newline="\n") as file:
        for row in rows.iterator(chunk_size):
            if count % chunk_size == 0:
                watch(count)
            file.write(encode_row(row) + "\n")
            count += 1
    return BackupTable(model._meta.db_table, [str(field.column) for field in fields], count)


def _write_tables(
    archive: zipfile.ZipFile, all_models: list[type[models.Model]], watch: Watcher | None
) -> list[BackupTable]:
    tables: list[BackupTable] = []
    total = sum(model._base_manager.count() for model in all_models)

    def watch_table(count: int) -> None:
        if watch:
            watch((sum(table.rows for table in tables) + count) / total)

    for model in all_models:
        tables.append(_write_table(archive, model, watch_table))
    return tables


def is_migrated() -> bool:
    """Whether the database has any of Laddergram's tables. Asking creates no SQLite file."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return any(app == "classroom" for app, _ in MigrationLoader(connection).applied_migrations)


def write_backup(file: IO[bytes], watch: Watcher | None = None) -> Manifest:
    if not is_migrated():
        raise CannotBackUp("There is no data to back up. Check LADDERGRAM_DATA or DATABASE_URL.")
    with _snapshot():
        loader = MigrationLoader(connection)
        migrations = sorted(loader.applied_migrations)
        if not set(migrations) <= set(loader.disk_migrations):
            raise CannotBackUp("A later release of Laddergram has used this database. Use that.")
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            tables = _write_tables(archive, list(models_at(loader, migrations).values()), watch)
            manifest = Manifest(timezone.now().isoformat(timespec="seconds"), migrations, tables)
            archive.writestr(MANIFEST, manifest.as_json())
    return manifest


def _may_replace(path: Path) -> bool:
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return True
    with suppress(BadBackup, *DAMAGE), zipfile.ZipFile(path) as archive:
        return bool(read_manifest(archive))
    return False


def save_backup(path: Path, watch: Watcher | None = None) -> Manifest:
    """Write a backup to a file, which appears whole or not at all. Only its owner may read it."""
    if not _may_replace(path):
        raise CannotBackUp(f"{path} exists and is not a backup. Choose another name.")
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            manifest = write_backup(file, watch)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return manifest
