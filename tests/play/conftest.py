from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.core.cache import cache

from classroom.play import new_games


@pytest.fixture(autouse=True)
def _fresh_limits(db):
    cache.clear()


@pytest.fixture
def server_clock(monkeypatch):
    """Sets the moment by which the server tells which days are today somewhere."""

    def set_to(text):
        moment = datetime.fromisoformat(text).replace(tzinfo=UTC)
        monkeypatch.setattr(new_games, "timezone", SimpleNamespace(now=lambda: moment))

    return set_to
