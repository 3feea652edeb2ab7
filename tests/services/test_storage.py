"""A disk that is really full, and a database that is really read-only."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import pytest

from tests.services.lesson import TEST_SETTINGS, Lesson, ask, seed_school
from tests.services.processes import wait_until
from tests.services.servers import embedded, postgres


@pytest.fixture
def small_disk():
    with tempfile.TemporaryDirectory(prefix="laddergram-") as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", folder]
        if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("needs the right to mount a tmpfs")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    with (disk / "filler").open("wb", buffering=0) as file, suppress(OSError):
        for _ in range(shutil.disk_usage(disk).total // 4096):
            file.write(bytes(4096))
    yield
    (disk / "filler").unlink()


def live_through(site, fault, state, for_pupils, for_administrator):
    """A pupil plays into the fault and out of it."""
    school = seed_school(site, assignments=1, pupils=1)
    lesson = Lesson(site, school)
    [pupil] = school["pupils"]
    board = ask(site, "POST", f"/api/v1/my/puzzles/{lesson.puzzle}/open/", session=pupil)[1]
    path = f"/api/v1/my/submissions/{board['submission']}/events/"
    stored, answers = [], []

    def is_stored():
        event = {"id": secrets.token_hex(8), "action": "word", "word": "zzzz"}
        answers.append(ask(site, "POST", path, {"events": [event]}, session=pupil))
        if answers[-1][0] == 200:
            stored.append(event["id"])
        return answers[-1][0] == 200

    assert lesson.teacher("POST", "/admin/settings/")[0] == 302  # which leaves her a notice
    with fault:
        wait_until(lambda: site.health() == 503, "the health check to fail by itself")
        assert ask(site, "GET", "/healthz") == (503, {"database": state})
        wait_until(lambda: not is_stored(), "the last room to be used up")
        assert answers[-1][0] == 503
        assert for_pupils in answers[-1][1]["detail"]
        for page in ("/admin/", "/admin/jobs/"):
            status, content = lesson.teacher("GET", page)
            assert (status, for_administrator in content.decode()) == (200, True)
        assert f"{for_administrator}. Nothing can be saved" in site.logs
    wait_until(is_stored, "words to be stored again")
    wait_until(lambda: site.health() == 200, "the health check to pass")
    rows = site.sql("SELECT client_id FROM classroom_entry ORDER BY id")
    assert [client_id for (client_id,) in rows] == stored
    assert "The database can store again" in site.logs


def test_sqlite_on_a_full_disk(small_disk):
    with embedded(env=TEST_SETTINGS | {"LADDERGRAM_DATA": str(small_disk)}) as site:
        live_through(site, filled(small_disk), "disk full", "your work is full", "is full")
        assert "disk is nearly full" in site.logs


def execute(database, *statements):
    with psycopg.connect(database.url, autocommit=True) as session:
        for statement in statements:
            session.execute(statement)


def test_postgresql_on_a_full_disk(small_disk):
    with postgres(durable=False) as database:
        space = small_disk / "space"
        space.mkdir()
        os.chown(space, database.log_path.parent.stat().st_uid, -1)
        execute(
            database,
            f"CREATE TABLESPACE small LOCATION '{space}'",
            "CREATE DATABASE school TABLESPACE small",
        )
        url = database.url.removesuffix("postgres") + "school"
        with embedded(env=TEST_SETTINGS | {"DATABASE_URL": url}) as site:
            live_through(site, filled(small_disk), "disk full", "your work is full", "is full")


@contextmanager
def read_only(database):
    setting, reload = "default_transaction_read_only", "SELECT pg_reload_conf()"
    execute(database, f"ALTER SYSTEM SET {setting} = on", reload)
    yield
    execute(database, f"ALTER SYSTEM RESET {setting}", reload)


def test_postgresql_read_only():
    with (
        postgres(durable=False) as database,
        embedded(env=TEST_SETTINGS | {"DATABASE_URL": database.url}) as site,
    ):
        live_through(site, read_only(database), "read-only", "not allowed to save", "is read-only")
