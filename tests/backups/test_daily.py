"""The backups that a laptop makes by itself, and how long it keeps them."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from classroom.backups import daily, writer
from classroom.backups.automatic import STAMP, delete_old_backups, stored_backups
from classroom.jobs.chores import do_chores
from classroom.jobs.runner import drain
from classroom.models import Job, Pupil, SchoolClass, Teacher
from tests.backups.test_backups import everything, run
from tests.factories import client_for, climb, make_assignment, make_class, make_pupil, make_teacher

pytestmark = [
    pytest.mark.skipif(connection.vendor != "sqlite", reason="Only a laptop keeps backups"),
    pytest.mark.usefixtures("transactional_db", "folder"),
]


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=timezone.now())
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


def a_minute_of_running():
    do_chores()
    drain()


def put(folder, days_ago, occasion="daily"):
    path = folder / f"automatic-{timezone.now() - timedelta(days_ago):{STAMP}}-{occasion}.zip"
    path.touch()
    return path


def test_a_daily_backup_restores_whole(pupil):
    climb(make_assignment(pupil.school_class).puzzles.get(), pupil, "cord", "zzzz")
    a_minute_of_running()
    before = everything()
    SchoolClass.objects.all().delete()
    [backup] = stored_backups()
    run("restore", backup.path, "--replace")
    drain()  # the job that made it is in it, and has nothing left to do
    assert everything() | {Job: None} == before | {Job: None}
    assert Pupil.objects.get() == pupil
    assert [each.occasion for each in stored_backups()].count("daily") == 1


def test_there_is_one_for_each_day_of_the_school_at_whatever_hour(teacher, clock):
    make_class(teacher, time_zone="Australia/Sydney")
    counts = []
    # There: Monday at 14:00 and 15:00, Tuesday at 9:00 and 12:00, and Friday.
    for day, hour in [(1, 3), (1, 4), (1, 22), (2, 1), (5, 1)]:
        clock.now = datetime(2027, 2, day, hour, tzinfo=UTC)
        a_minute_of_running()
        counts.append(len(stored_backups()))
    assert counts == [1, 1, 2, 2, 3]


def test_an_empty_installation_gets_none(administrator):
    a_minute_of_running()
    assert (stored_backups(), Job.objects.count()) == ([], 0)


def test_a_few_are_kept_for_thirty_days_and_other_files_are_left_alone(folder):
    kept = [put(folder, days) for days in range(7)]
    kept += [put(folder, days, "on-request") for days in range(3)]
    kept += [put(folder, 29, "before-upgrade"), put(folder, 99, "mine")]
    for days, occasion in [(7, "daily"), (3, "on-request"), (31, "before-restore")]:
        put(folder, days, occasion)
    delete_old_backups()
    assert set(folder.iterdir()) == set(kept)


def test_after_the_holidays_the_last_stays_until_there_is_a_newer(folder, school_class):
    last, _ = put(folder, 45), put(folder, 46)
    do_chores()
    assert list(folder.iterdir()) == [last]
    drain()
    assert (last.exists(), len(stored_backups())) == (False, 1)


def test_the_last_outlives_a_lost_database_but_not_the_erasing_of_every_class(folder):
    last = put(folder, 45)
    make_teacher("Novak", is_admin=True)
    a_minute_of_running()
    assert last.exists()
    Teacher.objects.update(created_at=timezone.now() - timedelta(days=50))
    a_minute_of_running()
    assert not last.exists()


def test_a_half_written_one_does_not_count_and_is_cleared_away(folder, school_class, clock):
    draft = put(folder, 0)
    draft = draft.rename(folder / f".{draft.name}.x1y2z3")
    a_minute_of_running()
    assert (len(stored_backups()), draft.exists()) == (1, True)  # it might still be growing
    os.utime(draft, (clock.now.timestamp() - 3600,) * 2)
    a_minute_of_running()
    assert not draft.exists()


def test_a_disk_that_runs_short_stops_it_and_the_administrator_is_told(
    folder, school_class, administrator, clock, monkeypatch
):
    yesterday, free = put(folder, 1), iter([2**30, 2**30, 2**20])
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=next(free)))
        a_minute_of_running()
    a_minute_of_running()  # too soon for another try
    assert list(folder.iterdir()) == [yesterday]
    client = client_for(administrator)
    for path in ("/admin/", "/admin/backups/", "/api/v1/admin/backups/"):
        assert "The disk is nearly full" in client.get(path).text
    clock.now += timedelta(minutes=31)
    a_minute_of_running()
    assert len(stored_backups()) == 2
    assert "The last backup failed" not in client.get("/admin/").text


def test_a_file_that_cannot_be_written_is_a_failure_with_its_reason(
    folder, school_class, monkeypatch
):
    def fail(_descriptor):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", fail)
    a_minute_of_running()
    assert daily.failed_job().error == "The file could not be written: Input/output error"
    assert list(folder.iterdir()) == []


def test_pupils_can_write_all_through_it_and_its_progress_shows(school_class, monkeypatch):
    make_pupil(school_class)
    write_table, percents = writer._write_table, []

    def write_beside_it(*arguments):
        path = connection.settings_dict["NAME"]
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as other:
            other.execute("UPDATE classroom_pupil SET first_name = first_name || 'a'")
            percents.extend(*other.execute("SELECT percent FROM classroom_job"))
        return write_table(*arguments)

    monkeypatch.setattr(writer, "_write_table", write_beside_it)
    a_minute_of_running()
    assert Job.objects.values_list("status", "attempts").get() == ("done", 1)
    assert percents == sorted(percents) and percents[-1] > 0
