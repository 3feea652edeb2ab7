"""`laddergram backup`."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from classroom.backups.writer import CannotBackUp, save_backup, write_backup
from classroom.management.word_command import BAD_INPUT


class Command(BaseCommand):
    help = "Save all data to one file. The server may be running."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- for standard output")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            manifest = write_backup(sys.stdout.buffer) if file == "-" else save_backup(Path(file))
        except CannotBackUp as error:
            raise CommandError(error, returncode=BAD_INPUT) from None
        except OSError as error:
            problem = f"Cannot write {file}: {error.strerror}"
            raise CommandError(problem, returncode=BAD_INPUT) from None
        except DatabaseError as error:
            raise CommandError(f"The database cannot be read: {error}") from None
        if file == "-":
            return
        if options["json"]:
            self.stdout.write(json.dumps({"rows": manifest.rows, "made": manifest.created_at}))
        else:
            self.stdout.write(f"Saved {manifest.rows:,} rows to {file}")
