"""Each release's data, opened by the present version in each way that a school might."""

import json
import zipfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.services.servers import installation, postgres

RELEASES = sorted(Path(__file__).with_name("releases").iterdir())


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def school(release):
    """What the release's users hold and have seen. `tools/release_school.py` tells their story."""
    return json.loads((release / "school.json").read_text())


@pytest.fixture(scope="module")
def database_server():
    with postgres(durable=False) as server:
        yield server


@pytest.fixture(scope="module")
def upgraded(request, release, school):
    """`with upgraded("backup", "sqlite") as site` serves the release's data."""

    @contextmanager
    def upgraded(source, vendor):
        env = {"SECRET_KEY": school["secret_key"]}
        if vendor == "postgresql":
            env["DATABASE_URL"] = request.getfixturevalue("database_server").new_database()
        with installation(env) as site, zipfile.ZipFile(release / f"{vendor}.zip") as database:
            if source == "backup":
                site.output("restore", release / "backup.zip")
            elif vendor == "sqlite":
                database.extractall(site.env["LADDERGRAM_DATA"])
            else:
                with psycopg.connect(env["DATABASE_URL"]) as connection:
                    connection.execute(database.read("dump.sql"))
            site.add("web", "serve", "--port", site.port).start()
            yield site

    return upgraded
