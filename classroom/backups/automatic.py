"""The backups in a laptop's data folder: daily, on request, and before a step with no way back."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.http import FileResponse, Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from classroom.backups.writer import Watcher, is_migrated, save_backup
from classroom.models import PhonicsSequence, SchoolClass, Teacher, WordList

DAILY, ON_REQUEST = "daily", "on-request"
OCCASIONS = {
    DAILY: gettext_noop("Daily"),
    ON_REQUEST: gettext_noop("On request"),
    "before-upgrade": gettext_noop("Before an upgrade"),
    "before-restore": gettext_noop("Before a restore"),
}
MOST_KEPT = {DAILY: 7, ON_REQUEST: 3}
# They hold children's data, also of those who have been erased since.
KEPT = timedelta(days=30)
BLOCK_BYTES = 2**18  # of a download: each is a turn of the web process, which pupils share
STAMP = "%Y%m%d-%H%M%S"
NAME = re.compile(rf"automatic-(\d{{8}}-\d{{6}})-({'|'.join(OCCASIONS)})\.zip")
MAX_NAME_LENGTH = 100


@dataclass(frozen=True)
class Backup:
    path: Path
    created_at: datetime  # from its name, since copying a folder changes the dates of its files
    occasion: str
    size: int

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def label(self) -> str:
        return _(OCCASIONS[self.occasion])


def keeps_backups() -> bool:
    """Whether the server keeps backups itself. With PostgreSQL, its processes may share no disk."""
    return connection.vendor == "sqlite"


def backup_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def stored_backups() -> list[Backup]:
    """The backups in the data folder, newest first. A file gets its name only once it is whole."""
    backups = []
    for path in sorted(backup_folder().glob("automatic-*.zip"), reverse=True):
        if match := NAME.fullmatch(path.name):
            with suppress(FileNotFoundError, ValueError):  # deleted just now, or no real date
                created_at = datetime.strptime(match[1], STAMP).replace(tzinfo=UTC)
                backups.append(Backup(path, created_at, match[2], path.stat().st_size))
    return backups


def back_up_sqlite(occasion: str, watch: Watcher | None = None) -> Path | None:
    if not keeps_backups() or not is_migrated():
        return None
    backup_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
    path = backup_folder() / f"automatic-{timezone.now():{STAMP}}-{occasion}.zip"
    save_backup(path, watch)
    return path


def holds_work() -> bool:
    """Whether there is more than accounts. Backups of nothing would push out the good ones."""
    return any(model.objects.exists() for model in (SchoolClass, WordList, PhonicsSequence))


def _was_emptied_since(backup: Backup) -> bool:
    """Whether the work was erased on purpose. That leaves accounts; a lost database does not."""
    return not holds_work() and Teacher.objects.filter(created_at__lt=backup.created_at).exists()


def delete_old_backups() -> None:
    now, backups = timezone.now(), stored_backups()
    old = [backup for backup in backups if backup.created_at < now - KEPT]
    if old and old == backups and not _was_emptied_since(old[0]):
        del old[0]  # after the holidays, the last one stays until there is a newer
    for occasion, most in MOST_KEPT.items():
        old += [backup for backup in backups if backup.occasion == occasion][most:]
    for backup in old:
        with suppress(PermissionError):  # Windows, during its download: the next round gets it
            backup.path.unlink(missing_ok=True)
    for draft in backup_folder().glob(".automatic-*"):  # left by a process that was killed
        with suppress(FileNotFoundError, PermissionError):
            if draft.stat().st_mtime < now.timestamp() - settings.JOB_SECONDS:
                draft.unlink()


def backup_file(name: str) -> FileResponse:
    """The download of a backup. Its name is looked up in the list, never made into a path."""
    path = {backup.name: backup.path for backup in stored_backups()}.get(name)
    if path is None:
        raise Http404
    filename = name.replace("automatic", "laddergram")
    response = FileResponse(
        path.open("rb"), as_attachment=True, filename=filename, content_type="application/zip"
    )
    response.block_size = BLOCK_BYTES
    return response
