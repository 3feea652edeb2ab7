"""`laddergram serve`."""

import errno
import gc
import io
import os
import socket
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.urls import reverse
from django.utils.module_loading import import_string

from classroom.backups.locks import lock_for_server
from classroom.management.word_command import BAD_INPUT
from classroom.models import Site, Teacher
from classroom.serving import network
from classroom.serving.upgrades import NewerDatabase, upgrade
from classroom.serving.waitress_server import serve_in_this_process
from classroom.web.links import NETWORK_URL_VARIABLE, is_loopback


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number up to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Migrate the database and serve Laddergram."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets other devices in (default: 127.0.0.1)"
        )
        parser.add_argument("--port", type=port_number, default=8000, help="(default: 8000)")
        parser.add_argument("--demo", action="store_true", help="add a class to try things on")

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        listener = self._listen(host, port)
        with lock_for_server():
            self._serve(listener, host, demo)

    def _serve(self, listener: socket.socket, host: str, demo: bool) -> None:
        self._prepare_data()
        self._welcome(host, listener.getsockname()[1], demo)
        gc.freeze()  # or each full collection walks all the loaded code, while pupils wait
        if settings.REDIS_URL and connection.vendor == "postgresql":
            from classroom.serving.granian_server import serve_in_several_processes

            serve_in_several_processes(listener)
        else:
            serve_in_this_process(listener)
        self.stdout.write("Laddergram has stopped.")

    def _listen(self, host: str, port: int) -> socket.socket:
        try:
            return network.listen(host, port)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                problem = (
                    f"Port {port} is in use. Is Laddergram running already? "
                    "If not, choose another port with --port."
                )
            else:
                problem = f"Cannot listen on {host}, port {port}: {error.strerror}"
            raise CommandError(problem, returncode=BAD_INPUT) from None

    def _prepare_data(self) -> None:
        try:
            str(settings.SECRET_KEY)  # made now, before several processes want it at once
            backup = upgrade()
        except OSError as error:
            raise CommandError(f"Cannot write to {settings.DATA_DIR}: {error.strerror}") from None
        except DatabaseError as error:
            raise CommandError(f"The database cannot be used: {error}") from None
        except NewerDatabase:
            raise CommandError(
                "A later release of Laddergram has used this database. "
                "Install that release, or restore a backup made by this one."
            ) from None
        if backup:
            self.stdout.write(f"The database was upgraded. Its backup from before is {backup}")

    def _welcome(self, host: str, port: int, demo: bool) -> None:
        own_host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        url = settings.PUBLIC_URL or network.url_of(own_host, port)
        lines = ["", f"Laddergram is running at {url}/"]
        if connection.vendor == "sqlite":
            lines.append(f"Its data is in {settings.DATA_DIR}")
        if not settings.PUBLIC_URL:
            lines += ["", *self._for_tablets(host, port)]
        if demo:
            lines += ["", *_demo_lines(url)]
        if not Teacher.objects.filter(is_admin=True).exists():
            link = url + reverse("setup", args=[Site.load().setup_token])
            lines += ["", "Open this link to make your account, as administrator:", f"  {link}"]
        self.stdout.write("\n".join([*lines, "", "Press Ctrl-C to stop."]))
        self.stdout.flush()

    def _for_tablets(self, host: str, port: int) -> list[str]:
        addresses = network.network_addresses() if network.is_everywhere(host) else [host]
        if not addresses:
            return ["This computer is on no network, so no other device can reach it."]
        url, *others = [network.url_of(address, port) for address in addresses]
        if is_loopback(url):
            return ["Only this computer can reach it. For tablets, start it with --host 0.0.0.0"]
        os.environ[NETWORK_URL_VARIABLE] = url
        code = io.StringIO()
        # The compact form needs block characters, which not every Windows console can encode.
        compact = (self.stdout.encoding or "utf-8").lower() == "utf-8"
        segno.make_qr(f"{url}/").terminal(code, border=2, compact=compact)
        return [
            f"Tablets on this network open {url}/",
            code.getvalue().rstrip("\n"),
            *(f"On this computer's other network, it is {other}/" for other in others),
        ]


def _demo_lines(url: str) -> list[str]:
    demo = import_string("classroom.management.demo.add_demo")()
    return [
        "The demo class",
        f"  Teacher: {url}{reverse('sign-in')}",
        f"           e-mail {demo.email}, password {demo.password}",
        f"  Pupil:   {url}{reverse('join')}",
        f"           class code {demo.class_code}, {demo.pupil_name}, "
        f"password {demo.pupil_password}",
        f"           or by card: {url}{demo.card_path}",
    ]
