"""`laddergram serve`."""

from argparse import ArgumentParser
from typing import Any

import waitress
from django.conf import settings
from django.core.management import BaseCommand, call_command

from classroom.jobs.embedded import start_workers
from classroom.wsgi import application


class Command(BaseCommand):
    help = "Migrate the database and serve Laddergram."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        settings.DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
        call_command("migrate", verbosity=0, skip_checks=True)
        start_workers()
        waitress.serve(application, host=host, port=port, threads=8)
