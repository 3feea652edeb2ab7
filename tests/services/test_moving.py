"""A laptop's data moves to a server, and into a later release."""

import shutil
import zipfile
from io import BytesIO

import pytest

from tests.services.servers import ROOT, installation, postgres

FILL = """
from django.utils import timezone
from classroom.jobs.queue import enqueue
from classroom.models import Document
from tests.factories import *
school_class = make_class(make_teacher("Rivera"), avoid=["größe"])
climb(make_assignment(school_class).puzzles.get(), make_pupil(school_class, "Zoë"), "cord", "zzzz")
content = bytes(range(256))
Document.objects.create(job=enqueue("print"), pages=1, content=content, expires_at=timezone.now())
"""
LATER_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("classroom", "{latest}")]
    operations = [
        migrations.RenameField("pupil", "school_id", "reference"),
        migrations.RunSQL("UPDATE classroom_pupil SET reference = first_name"),
    ]
"""


@pytest.fixture(scope="module")
def database():
    with postgres(durable=False) as server:
        yield server


@pytest.fixture(scope="module")
def laptop():
    with installation() as site:
        (site.folder / "data").mkdir()
        site.output("migrate", "--skip-checks")
        site.python(FILL)
        site.output("backup", site.folder / "backup.zip")
        yield site


@pytest.fixture
def later_release(tmp_path):
    """Settings with one more migration."""
    folder = shutil.copytree(ROOT / "classroom" / "migrations", tmp_path / "later_migrations")
    latest = max(folder.glob("0*.py")).stem
    (folder / "9999_later.py").write_text(LATER_MIGRATION.format(latest=latest))
    (tmp_path / "later_settings.py").write_text(
        "from classroom.settings import *\nMIGRATION_MODULES = {'classroom': 'later_migrations'}"
    )
    return {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "later_settings"}


def tables(content):
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.endswith(".jsonl")}


def test_data_moves_from_sqlite_to_postgresql_and_back_unchanged(laptop, database):
    original = (laptop.folder / "backup.zip").read_bytes()
    with installation({"DATABASE_URL": database.new_database()}) as server, installation() as back:
        content = original
        for site in (server, back):
            assert site.run("restore", "-", input=content, text=False).returncode == 0
            content = site.run("backup", "-", text=False).stdout
            assert tables(content) == tables(original)
        next_id = "SELECT nextval(pg_get_serial_sequence('classroom_entry', 'id'))"
        assert server.sql(next_id) == [(3,)]


@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
def test_todays_backup_opens_in_a_later_release(laptop, database, later_release, vendor):
    if vendor == "postgresql":
        later_release["DATABASE_URL"] = database.new_database()
    with installation(later_release) as site:
        site.output("restore", laptop.folder / "backup.zip")
        assert site.sql("SELECT reference FROM classroom_pupil") == [("Zoë",)]


def test_serve_backs_up_before_an_upgrade_and_the_old_release_can_go_back(laptop, later_release):
    with installation() as site:
        shutil.copytree(laptop.folder / "data", site.folder / "data")
        web = site.add("web", "serve", "--port", site.port)
        web.options["env"] = site.env | later_release
        web.start()
        web.stop()
        assert site.sql("SELECT reference FROM classroom_pupil") == [("Zoë",)]
        [backup] = (site.folder / "data" / "backups").glob("*-before-upgrade.zip")
        assert str(backup) in web.log
        assert "A later release" in site.run("serve", "--port", site.port).stderr
        site.output("restore", backup, "--replace")
        assert site.sql("SELECT first_name, school_id FROM classroom_pupil") == [("Zoë", "")]


def test_with_nothing_to_back_up_nothing_is_made():
    with installation() as site:
        assert site.run("backup", site.folder / "backup.zip").returncode == 2
        assert list(site.folder.iterdir()) == []
