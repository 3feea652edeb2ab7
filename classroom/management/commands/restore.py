"""`laddergram restore`."""

import json
import shutil
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from classroom.backups.archive import BadBackup, Manifest
from classroom.backups.automatic import back_up_sqlite
from classroom.backups.locks import lock_for_restore
from classroom.backups.restore import check_backup, holds_data, restore_backup
from classroom.backups.writer import CannotBackUp
from classroom.management.word_command import BAD_INPUT, NO


@contextmanager
def _opened(name: str) -> Iterator[IO[bytes]]:
    if name != "-":
        with Path(name).open("rb") as file:
            yield file
        return
    with tempfile.TemporaryFile() as copy:  # a zip is read from its end
        shutil.copyfileobj(sys.stdin.buffer, copy)
        yield copy


class Command(BaseCommand):
    help = "Bring back a backup, into SQLite or PostgreSQL. Stop the server first."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- for standard input")
        parser.add_argument("--replace", action="store_true", help="delete the present data")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        try:
            with _opened(file) as backup:
                manifest = check_backup(backup)
                with lock_for_restore():
                    former = self._make_room(replace)
                    restore_backup(backup, manifest)
        except BadBackup as error:
            raise CommandError(f"{error} Nothing was changed.", returncode=BAD_INPUT) from None
        except OSError as error:
            problem = f"Cannot open {error.filename or file}: {error.strerror}"
            raise CommandError(problem, returncode=BAD_INPUT) from None
        except DatabaseError as error:
            raise CommandError(f"Nothing was changed. The database says: {error}") from None
        self._report(manifest, former, options["json"])

    def _make_room(self, replace: bool) -> Path | None:
        """Back up the data that is about to be replaced, and return where it was saved."""
        if not holds_data():
            return None
        if not replace:
            raise CommandError(
                "This database already holds data. Nothing was changed. "
                "To delete that data and restore the backup, add --replace.",
                returncode=NO,
            )
        with suppress(CannotBackUp):  # going back to an earlier release, which cannot read it
            return back_up_sqlite("before-restore")
        return None

    def _report(self, manifest: Manifest, former: Path | None, as_json: bool) -> None:
        if as_json:
            self.stdout.write(json.dumps({"rows": manifest.rows, "made": manifest.created_at}))
            return
        self.stdout.write(f"Restored {manifest.rows:,} rows, as they were at {manifest.created_at}")
        if former:
            self.stdout.write(f"The data that was here before is in {former}")
