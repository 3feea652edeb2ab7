"""The product's settings with a short lease, and with jobs that misbehave."""

from classroom.jobs.kinds import KINDS, SOLVE_QUEUE, JobKind
from classroom.settings import *  # noqa: F403

JOB_LEASE_SECONDS = 6
for name in ("solve", "crash", "die", "count"):
    KINDS[name] = JobKind(SOLVE_QUEUE, f"tests.services.handlers.{name}", name)
