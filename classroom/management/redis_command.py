"""The commands that only a server with Redis has a use for."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from classroom.cli import program
from classroom.management.word_command import BAD_INPUT


class RedisCommand(BaseCommand):
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        if not settings.REDIS_URL:
            problem = f"REDIS_URL is not set. Without it, `{program()} serve` does the jobs itself."
            raise CommandError(problem, returncode=BAD_INPUT)
        return super().execute(*args, **options)
