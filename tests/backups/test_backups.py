"""Backing up and restoring, on the database that the suite runs on."""

import io
import json
import zipfile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from classroom.assignments.sequences import save_sequence
from classroom.backups import writer
from classroom.jobs.queue import enqueue
from classroom.models import Document, PhonicsSequence, Pupil
from tests.factories import climb, make_assignment, make_class, make_pupil, make_teacher


def everything():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def refusal(*arguments):
    with pytest.raises(CommandError) as refused:
        run(*arguments)
    return refused.value.returncode, str(refused.value)


@pytest.fixture
def backup(transactional_db, tmp_path):
    school_class = make_class(make_teacher("Rivera"), avoid=["größe"])
    save_sequence(PhonicsSequence(owner=school_class.teachers.get(), name="Ours", text="s a t"))
    pupil = make_pupil(school_class, "Zoë\t\\N", "李\n'\"")
    climb(make_assignment(school_class).puzzles.get(), pupil, "cord", "zzzz")
    for content in (bytes(range(256)), None):
        job = enqueue("print", {"options": {"title": None}})
        Document.objects.create(job=job, pages=1, content=content, expires_at=timezone.now())
    run("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def rewrite(path, member, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[member] = change(members[member])
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def test_restoring_brings_back_every_row_and_new_rows_get_new_ids(backup):
    before, pupil = everything(), Pupil.objects.get()
    make_teacher("Novak")
    Pupil.objects.all().delete()
    rows = json.loads(run("restore", backup, "--replace", "--json"))["rows"]
    assert everything() == before
    assert rows == sum(map(len, before.values()))
    assert make_pupil(pupil.school_class).pk > pupil.pk


def test_data_is_not_overwritten_unasked(backup):
    make_teacher("Novak")
    before = everything()
    code, message = refusal("restore", backup)
    assert (code, "--replace" in message) == (1, True)
    assert everything() == before


def flip_a_bit(path):
    with zipfile.ZipFile(path) as archive:
        member = archive.getinfo("classroom_entry.jsonl")
    content = bytearray(path.read_bytes())
    content[member.header_offset + 100] ^= 1
    path.write_bytes(content)


DAMAGES = {
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-40]),
    "a flipped bit": flip_a_bit,
    "another zip": lambda path: rewrite(path, "manifest.json", lambda _: b"[]"),
    "a lost row": lambda path: rewrite(path, "classroom_pupil.jsonl", lambda _: b""),
    "a row of no class": lambda path: rewrite(
        path, "classroom_schoolclass.jsonl", lambda row: b"[9" + row[1:]
    ),
    "a later format": lambda path: rewrite(
        path, "manifest.json", lambda text: text.replace(b'"version": 1', b'"version": 2')
    ),
    "a later migration": lambda path: rewrite(
        path, "manifest.json", lambda text: text.replace(b"0001_initial", b"9999_future")
    ),
    "missing": lambda path: path.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_bad_file_is_refused_and_changes_nothing(backup, damage):
    DAMAGES[damage](backup)
    make_teacher("Novak")
    before = everything()
    code, message = refusal("restore", backup, "--replace")
    assert code == 2
    assert ("later release" in message) == ("later" in damage)
    assert everything() == before


def test_a_backup_replaces_an_earlier_one_and_no_other_file(backup):
    assert "Saved" in run("backup", backup)
    notes = backup.with_name("notes.txt")
    notes.write_text("mine")
    assert refusal("backup", notes)[0] == 2
    assert refusal("backup", backup.parent / "nowhere" / "backup.zip")[0] == 2
    assert notes.read_text() == "mine"
    assert sorted(backup.parent.iterdir()) == [backup, notes]


def test_a_write_during_a_backup_goes_through_and_is_not_in_it(backup, monkeypatch):
    before, write_table = everything(), writer._write_table
    other = connection.copy()

    def write_then_change(*arguments):
        other.cursor().execute("UPDATE classroom_pupil SET first_name = 'Changed'")
        return write_table(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(writer, "_write_table", write_then_change)
        run("backup", backup)
    other.close()
    assert Pupil.objects.get().first_name == "Changed"
    run("restore", backup, "--replace")
    assert everything() == before
