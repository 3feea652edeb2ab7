"""What pages and the health check say of a database that cannot store."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classroom.hosting import storage
from tests.factories import client_for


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
