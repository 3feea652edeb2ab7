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
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classroom.hosting import storage
from tests.factories import client_for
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


@pytest.fixture
def fresh_finding(monkeypatch):
    monkeypatch.setattr(storage, "_found", storage.StorageState.OK)
    monkeypatch.setattr(storage, "_stands_until", 0.0)
    monkeypatch.setattr(storage, "PROBE_SECONDS", 3600)


on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="is about SQLite")


@on_sqlite
def test_sqlite_read_only_is_told_in_the_pupils_language(pupil, fresh_finding):
    client = client_for(pupil)
    client.post("/language/", {"language": "de"})
    client.raise_request_exception = False
    connection.cursor().execute("PRAGMA query_only = ON")
    try:
        health, page = client.get("/healthz"), client.post("/language/", {"language": "fr"})
    finally:
        connection.connection.execute("PRAGMA query_only = OFF")
    assert (health.status_code, health.json()) == (503, {"database": "read-only"})
    assert page.status_code == 503
    assert '<html lang="de">' in page.text


def test_polling_costs_one_query(client, db, fresh_finding):
    client.get("/healthz")
    with CaptureQueriesContext(connection) as queries:
        assert client.get("/healthz").content == b'{"database": "ok"}'
    assert len(queries) == 1


@on_sqlite
@pytest.mark.parametrize(("threshold", "warns"), [(0, False), (2**60, True)])
def test_the_administrator_is_warned_of_little_room(administrator, monkeypatch, threshold, warns):
    monkeypatch.setattr(storage, "LOW_BYTES", threshold)
    client = client_for(administrator)
    assert ("Make room on it: when it is full" in client.get("/admin/").text) == warns
    assert client.get("/healthz").status_code == 200
