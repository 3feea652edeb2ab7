"""Jobs for the workers of the failure tests."""

import os
import signal
import time

from django.db.models import F, Value
from django.db.models.functions import Concat

from classroom.assignments.solve_job import solve_job
from classroom.models import Job


def solve(job, progress):
    """The real solve, whose first attempt stands still in the middle if the payload says so."""

    def slow_progress(done):
        progress(max(done, 0.01))
        if job.payload.get("stall") and job.attempts == 1:
            time.sleep(600)

    solve_job(job, slow_progress)


def crash(job, progress):
    raise KeyError(job.assignment.school_class.pupils.first().full_name)


def die(job, progress):
    os.kill(os.getpid(), signal.SIGKILL)


def count(job, progress):
    """Not idempotent: the length of the error column tells how often it ran."""
    Job.objects.filter(pk=job.pk).update(error=Concat(F("error"), Value("x")))
    time.sleep(job.payload.get("seconds", 0))
