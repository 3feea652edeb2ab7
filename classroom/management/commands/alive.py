"""`laddergram alive`."""

import socket
from typing import Any

from django.core.management import CommandError

from classroom.jobs import broker
from classroom.management.redis_command import RedisCommand


class Command(RedisCommand):
    help = "Exit with 0 if a worker or the scheduler on this host has reported lately."

    def handle(self, *args: Any, **options: Any) -> None:
        processes = broker.present()
        if processes is None:
            raise CommandError("Redis does not answer.")
        here = [process for process in processes if process.host == socket.gethostname()]
        if not here:
            raise CommandError("No worker or scheduler on this host has reported lately.")
        for process in here:
            self.stdout.write(f"{process.process_id}: {', '.join(process.duties)}")
