"""Pages and messages name the program as its user started it."""

import shutil
import subprocess
import sys

import pytest
from django.urls import reverse

from tests.factories import client_for
from tests.services.servers import ROOT, installation


@pytest.mark.parametrize(("told", "program"), [(None, "laddergram"), ("./run", "./run")])
def test_pages_name_the_program(monkeypatch, client, teacher, pupil, told, program):
    monkeypatch.delenv("LADDERGRAM_PROGRAM", raising=False)
    if told:
        monkeypatch.setenv("LADDERGRAM_PROGRAM", told)
    assert f"<code>{program} reset_password " in client.get("/password/").text
    path = reverse("class-pupils", args=[pupil.school_class_id])
    page = client_for(teacher).get(path, headers={"Host": "localhost"})
    assert f"<code>{program} serve --host 0.0.0.0</code>" in page.text


@pytest.fixture
def run(tmp_path):
    """A copy of `./run` whose packages count as installed, so that it starts at once."""
    for name in ("run", "manage.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    python = tmp_path / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nPYTHONPATH="{ROOT}" exec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    stamp = "cat pyproject.toml constraints.txt | cksum >.venv/installed-app"
    subprocess.run(stamp, shell=True, cwd=tmp_path, check=True)
    with installation() as site:
        options = {"cwd": tmp_path, "env": site.env, "capture_output": True, "text": True}
        yield lambda command: subprocess.run(["./run", command], **options)


def test_messages_name_run_to_someone_who_typed_it(run):
    assert "`./run serve` does the jobs" in run("worker").stderr
    assert "Type './run help'" in run("sovle").stderr
