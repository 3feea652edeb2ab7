"""The backup file: a zip of `manifest.json` and, for each table, one JSON array a row.

The manifest names the migrations that the database had. Tables are read and written through the
models of that state, so a backup stays readable however the models change later.
"""

import json
import zipfile
import zlib
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils.duration import duration_iso_string

FORMAT = "laddergram-backup"
VERSION = 1
MANIFEST = "manifest.json"
MAX_MANIFEST_BYTES = 2**20
# What zipfile and json raise on a file that is cut short, altered or of another kind.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)

Migration = tuple[str, str]


class BadBackup(Exception):
    """The file cannot be restored. The text says why."""


@dataclass(frozen=True)
class BackupTable:
    name: str
    columns: list[str]
    rows: int


@dataclass(frozen=True)
class Manifest:
    created_at: str
    migrations: list[Migration]
    tables: list[BackupTable]

    def as_json(self) -> str:
        fields = {"format": FORMAT, "version": VERSION, **vars(self)}
        return json.dumps(fields, default=vars, indent=1)

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables)


def read_manifest(archive: zipfile.ZipFile) -> Manifest:
    with archive.open(MANIFEST) as file:
        fields = json.loads(file.read(MAX_MANIFEST_BYTES))
    if fields["format"] != FORMAT:
        raise ValueError(fields["format"])
    if fields["version"] > VERSION:
        raise BadBackup("A later release of Laddergram made this backup. Upgrade first.")
    return Manifest(
        fields["created_at"],
        [(app, name) for app, name in fields["migrations"]],
        [BackupTable(**table) for table in fields["tables"]],
    )


def member_name(table_name: str) -> str:
    return f"{table_name}.jsonl"


def models_at(loader: MigrationLoader, migrations: list[Migration]) -> dict[str, type[Model]]:
    """Every table's model, link tables too, as it was after these migrations."""
    models = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def _as_text(value: Any) -> str:
    """What JSON cannot hold, as the text that the field's `to_python` reads."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


encode_row = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode


def read_rows(archive: zipfile.ZipFile, table: BackupTable) -> Iterator[list[Any]]:
    with archive.open(member_name(table.name)) as file:
        for line in file:
            yield json.loads(line)
