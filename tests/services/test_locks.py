"""A restore and a running server keep out of each other's way."""

import signal
from contextlib import contextmanager

import pytest

from tests.services.processes import free_port, wait_until
from tests.services.servers import embedded, installation, postgres, redis

HELD = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND mode = '{}Lock' AND granted"
SLOW_RESTORE = """
import time
from unittest.mock import patch
from django.core.management import call_command

def take_long(*_):
    print("restoring")
    time.sleep(600)

with patch("classroom.management.commands.restore.restore_backup", take_long):
    call_command("restore", {path!r}, "--replace")
"""


@contextmanager
def restoring(site, backup):
    """A restore that is under way, and is killed at the end."""
    process = site.add("restore", "shell", "--command", SLOW_RESTORE.format(path=str(backup)))
    process.ready = lambda: "restoring" in process.log
    process.start()
    yield
    process.kill()


def refusal(site, *arguments):
    result = site.run(*arguments, timeout=60)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert "CommandError: " in result.stderr  # as every other refusal begins
    return result.stderr


def test_a_data_folder_is_for_one_server_or_one_restore():
    with embedded() as site:
        backup = site.folder / "backup.zip"
        site.output("backup", backup)
        site.sql("UPDATE classroom_site SET setup_token = 'later'")
        assert "Stop it first" in refusal(site, "restore", backup, "--replace")
        assert site.sql("SELECT setup_token FROM classroom_site") == [("later",)]
        assert "for one server" in refusal(site, "serve", "--port", free_port())
        site.web.kill()
        with restoring(site, backup):
            assert "let the restore finish" in refusal(site, "serve", "--port", site.port)
        site.web.start()


@pytest.fixture(scope="module")
def server():
    with (
        postgres(durable=False) as database,
        redis() as broker,
        installation({"DATABASE_URL": database.new_database(), "REDIS_URL": broker.url}) as site,
    ):
        site.postgres = database
        site.env["LADDERGRAM_PROCESSES"] = "1"
        site.output("migrate", "--skip-checks")
        site.output("backup", site.folder / "backup.zip")
        yield site


def wait_for_locks(site, mode, count):
    wait_until(lambda: site.sql(HELD.format(mode)) == [(count,)], f"{count} {mode} locks")


def test_servers_and_workers_share_postgresql_and_each_keeps_a_restore_out(server):
    backup = server.folder / "backup.zip"
    services = [
        server.add("web", "serve", "--port", server.port),
        server.add("second web", "serve", "--port", free_port()),
        server.add("scheduler", "scheduler"),
        worker := server.add("worker", "worker"),
    ]
    for service in services:
        service.launch()
    wait_for_locks(server, "Share", 4)
    assert "Stop it first" in refusal(server, "restore", backup, "--replace")
    for service in services[:-1]:
        service.kill()

    # After a restart of PostgreSQL, the restore is there before the worker is back.
    worker.signal_all(signal.SIGSTOP)
    server.postgres.crash()
    server.postgres.start()
    restore = server.add("early restore", "restore", backup, "--replace")
    restore.launch()
    wait_for_locks(server, "Exclusive", 1)
    worker.signal_all(signal.SIGCONT)
    assert restore.popen.wait(60) == 1
    assert "Stop it first" in restore.log
    wait_for_locks(server, "Share", 1)

    worker.kill()
    wait_for_locks(server, "Share", 0)
    with restoring(server, backup):
        for command in (["serve", "--port", server.port], ["worker"]):
            assert "is being restored" in refusal(server, *command)
    wait_for_locks(server, "Exclusive", 0)
