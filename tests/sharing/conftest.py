"""The sample file, and the way into a class that the pages take."""

import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from classroom.jobs.runner import drain
from tests.factories import client_for

SAMPLE = Path(__file__).with_name("version-1.laddergram.json")


def a_set(*assignments, **fields):
    usual = {"kind": "carroll", "lexicon": "en", "ladders": [{"key": ["cat", "cot", "dot"]}]}
    head = {"format": "laddergram-set", "version": 1, "name": "Autumn"}
    return head | {"assignments": [usual | each for each in assignments or [{}]]} | fields


def upload(client, content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client.post("/sets/", {"file": SimpleUploadedFile("a.json", data)})


def use(client, address, school_class, **fields):
    """The page that she ends on."""
    waiting = client.post(address, {"school_class": school_class.pk, **fields})
    drain()
    return client.get(waiting.url, follow=True)


def drafts_of(school_class):
    return list(school_class.assignments.order_by("pk"))


@pytest.fixture
def browser(teacher):
    return client_for(teacher)
