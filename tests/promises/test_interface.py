"""Routes, API fields, commands, flags, settings and `ladders` names: add, but never take away."""

import json
import subprocess
import sys

import pytest

from tests.promises import interface
from tests.promises.interface import broken_promises
from tests.services.servers import ROOT, installation


@pytest.fixture(scope="module")
def present():
    with installation() as site:
        command = [sys.executable, interface.__file__]
        return json.loads(subprocess.check_output(command, cwd=ROOT, env=site.env))


def test_all_that_was_released_is_still_offered(release, present):
    released = json.loads((release / "interface.json").read_text())
    assert broken_promises(released, present) == []


def test_a_loss_or_a_new_demand_is_a_break_and_an_addition_is_none():
    released = {
        "lost": {"offers": ["a"], "needs": []},
        "narrower": {"offers": ["a", "b"], "needs": []},
        "stricter": {"offers": ["a"], "needs": []},
        "wider": {"offers": ["a"], "needs": ["a"]},
    }
    present = {
        "narrower": {"offers": ["a"], "needs": []},
        "stricter": {"offers": ["a", "b"], "needs": ["b"]},
        "wider": {"offers": ["a", "b"], "needs": []},
        "new": {"offers": ["a"], "needs": ["a"]},
    }
    assert broken_promises(released, present) == [
        "lost is gone",
        "narrower lacks b",
        "stricter demands b",
    ]
