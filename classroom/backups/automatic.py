"""The backups that a laptop makes by itself, before a step that cannot be undone."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from classroom.backups.saving import is_migrated, save_backup

# They hold children's data, also of those who have been erased since.
KEPT = timedelta(days=30)


def _folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def back_up_sqlite(occasion: str) -> Path | None:
    if connection.vendor != "sqlite" or not is_migrated():
        return None
    _folder().mkdir(parents=True, exist_ok=True, mode=0o700)
    path = _folder() / f"automatic-{timezone.now():%Y%m%d-%H%M%S}-{occasion}.zip"
    save_backup(path)
    return path


def delete_old_backups() -> None:
    for path in _folder().glob("automatic-*.zip"):
        if path.stat().st_mtime < (timezone.now() - KEPT).timestamp():
            path.unlink(missing_ok=True)
