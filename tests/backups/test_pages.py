"""The administrator's page of backups, and the same in the API."""

import io

import pytest
from django.db import connection

from classroom.accounts.teacher_sign_in import MISSES_ON_A_DEVICE
from classroom.backups import views
from classroom.backups.automatic import BLOCK_BYTES
from classroom.backups.restore import check_backup
from classroom.jobs.chores import do_chores
from classroom.jobs.runner import drain
from classroom.models import Job
from tests.factories import PASSWORD, client_for

PAGE, API = "/admin/backups/", "/api/v1/admin/backups/"
NAME = "automatic-20270201-220000-daily.zip"
CONTENT = bytes(range(256)) * 4096
on_a_laptop = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only a laptop keeps them")


@pytest.fixture
def client(administrator, folder):
    return client_for(administrator)


@pytest.fixture
def stored(folder):
    (folder / NAME).write_bytes(CONTENT)


def download(client, name=NAME, password=PASSWORD):
    wish = {"name": name, "current_password": password}
    return client.post(f"{API}download/", wish, "application/json", HTTP_ACCEPT="application/zip")


@on_a_laptop
def test_the_page_lists_them_in_the_schools_time_and_says_how_to_restore(
    client, stored, school_class
):
    school_class.time_zone = "Australia/Sydney"
    school_class.save()
    page = client.get(PAGE).text
    for text in ("2 Feb 2027, 09:00", "1.0\xa0MB", "every class", "restore backup.zip --replace"):
        assert text in page


@on_a_laptop
def test_her_password_opens_a_download_that_streams(client, stored):
    page = client.post(PAGE, {"name": NAME, "current_password": PASSWORD}, follow=True)
    response = client.get(page["Refresh"].removeprefix("0; url="))
    blocks = list(response.streaming_content)
    assert (b"".join(blocks), max(map(len, blocks))) == (CONTENT, BLOCK_BYTES)
    assert response["Content-Disposition"].startswith("attachment")
    assert response["Cache-Control"] == "no-store"


@on_a_laptop
def test_without_a_fresh_password_there_is_no_download(client, stored, monkeypatch):
    page = client.post(PAGE, {"name": NAME, "current_password": "a guess"})
    assert "That is not your password." in page.text
    assert client.get(f"{PAGE}download/").url == PAGE
    monkeypatch.setattr(views, "PERMIT_SECONDS", -1)
    client.post(PAGE, {"name": NAME, "current_password": PASSWORD})
    assert client.get(f"{PAGE}download/").url == PAGE


@on_a_laptop
def test_guesses_on_the_page_and_in_the_api_count_together(client, stored):
    for _ in range(MISSES_ON_A_DEVICE):
        assert download(client, password="a guess").status_code == 400
    assert download(client).status_code == 429
    page = client.post(PAGE, {"name": NAME, "current_password": PASSWORD})
    assert "Too many wrong passwords" in page.text


@on_a_laptop
@pytest.mark.parametrize("name", [NAME, "../notes.txt"])
def test_only_a_listed_backup_is_handed_out(client, folder, name):
    (folder.parent / "notes.txt").write_text("mine")
    assert download(client, name).status_code == 404
    page = client.post(PAGE, {"name": name, "current_password": PASSWORD}, follow=True)
    assert "no longer kept" in page.text


@on_a_laptop
def test_she_makes_a_fresh_one_and_downloads_it(transactional_db, client):
    assert "<progress" in client.post(f"{PAGE}make/", follow=True).text
    again = client.post(API)
    assert (again.status_code, again.json()["in_progress"], Job.objects.count()) == (202, True, 1)
    drain()
    overview = client.get(API).json()
    [backup] = overview["backups"]
    assert (overview["in_progress"], backup["occasion"]) == (False, "on-request")
    content = download(client, backup["name"]).getvalue()
    assert len(content) == backup["size"]
    assert check_backup(io.BytesIO(content)).rows > 0


@pytest.mark.skipif(connection.vendor == "sqlite", reason="This is about PostgreSQL")
def test_a_server_makes_none_and_shows_the_commands(client, school_class):
    assert "laddergram backup -" in client.post(f"{PAGE}make/", follow=True).text
    assert client.get(API).json()["available"] is False
    assert client.post(API).status_code == 409
    do_chores()
    assert not Job.objects.exists()
