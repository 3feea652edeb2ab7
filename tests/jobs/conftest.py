import pytest

from classroom.jobs.kinds import KINDS, SOLVE_QUEUE, JobKind
from classroom.jobs.queue import enqueue

handler = None


@pytest.fixture
def job_that(monkeypatch, transactional_db):
    """`job_that(function)` stores a job that this function does."""

    def job_that(function, **owners):
        monkeypatch.setitem(KINDS, "test", JobKind(SOLVE_QUEUE, f"{__name__}.handler", "Test"))
        monkeypatch.setattr(f"{__name__}.handler", function)
        return enqueue("test", **owners)

    return job_that
