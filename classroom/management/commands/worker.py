"""`laddergram worker`."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from classroom.backups.locks import lock_for_worker
from classroom.jobs.kinds import QUEUES
from classroom.jobs.worker import run_worker
from classroom.management.redis_command import RedisCommand
from classroom.management.word_command import BAD_INPUT


class Command(RedisCommand):
    help = "Run a Celery worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queue", action="append", choices=QUEUES, help="may be repeated (default: all)"
        )
        parser.add_argument("--concurrency", type=int, default=1, help="jobs at once (default: 1)")

    def handle(self, *args: Any, queue: list[str] | None, concurrency: int, **options: Any) -> None:
        if not 1 <= concurrency <= 64:
            raise CommandError("--concurrency is a number from 1 to 64.", returncode=BAD_INPUT)
        with lock_for_worker():
            run_worker(queue or list(QUEUES), concurrency)
