"""The entry point for `celery -A classroom.celery`."""

from classroom.jobs.celery_app import app
from classroom.jobs.worker import run_job_task

__all__ = ["app", "run_job_task"]
