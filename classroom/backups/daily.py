"""The job that makes a backup while the server runs, each day and when an administrator asks."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, timedelta, tzinfo

from django.db import connections, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from classroom.backups.automatic import (
    DAILY,
    ON_REQUEST,
    back_up_sqlite,
    backup_folder,
    delete_old_backups,
    holds_work,
    keeps_backups,
    stored_backups,
)
from classroom.jobs.kinds import JobFailed, Progress
from classroom.jobs.queue import enqueue
from classroom.models import Job, SchoolClass, Teacher

KIND = "backup"
PAUSE_AFTER_FAILURE = timedelta(minutes=30)
SPARE_MEGABYTES = 200  # of the disk, which are left for pupils' answers


def school_zone() -> tzinfo:
    newest = SchoolClass.objects.order_by("pk").last()
    return newest.zone if newest else UTC


def _is_due() -> bool:
    """Whether today's backup is still to be made. Not by the hour: a laptop may be off then."""
    zone = school_zone()
    days = {b.created_at.astimezone(zone).date() for b in stored_backups() if b.occasion == DAILY}
    return timezone.localdate(timezone=zone) not in days and holds_work()


def running_job() -> Job | None:
    return Job.objects.filter(kind=KIND).unfinished().last()


def failed_job() -> Job | None:
    """The last try, if it failed."""
    job = Job.objects.filter(kind=KIND, finished_at__isnull=False).order_by("finished_at").last()
    return job if job and job.status == Job.Status.FAILED else None


def order_daily_backup() -> None:
    if not keeps_backups() or not _is_due() or running_job():
        return
    failed = failed_job()
    if failed and failed.created_at > timezone.now() - PAUSE_AFTER_FAILURE:
        return
    reader = Teacher.objects.filter(is_admin=True, is_active=True).first()
    with translation.override((reader and reader.language) or "en"):  # of the reason, if it fails
        enqueue(KIND, {"occasion": DAILY})


def order_backup(administrator: Teacher) -> Job:
    """Ask for a backup. While one is being made, its job is returned."""
    with transaction.atomic():
        waiting = Job.objects.filter(kind=KIND, teacher=administrator).unfinished().first()
        return waiting or enqueue(KIND, {"occasion": ON_REQUEST}, teacher=administrator)


def _require_room() -> None:
    if shutil.disk_usage(backup_folder()).free < SPARE_MEGABYTES * 2**20:
        reason = _("The disk is nearly full. A backup must leave %(size)s MB free for answers.")
        raise JobFailed(reason % {"size": SPARE_MEGABYTES})


def backup_job(job: Job, progress: Progress) -> None:
    occasion = job.payload["occasion"]
    # A backup holds the job that made it, which therefore runs again wherever it is restored.
    if not keeps_backups() or (occasion == DAILY and not _is_due()):
        return
    # Progress goes through another thread's connection. A write on this one, inside the snapshot,
    # would keep every pupil waiting until the backup is done.
    with ThreadPoolExecutor(1) as reporter:

        def watch(done: float) -> None:
            _require_room()
            reporter.submit(progress, round(done, 1)).result()

        try:
            back_up_sqlite(occasion, watch)
        except OSError as error:
            reason = _("The file could not be written: %(reason)s")
            raise JobFailed(reason % {"reason": error.strerror}) from error
        finally:
            reporter.submit(connections.close_all)
    delete_old_backups()
