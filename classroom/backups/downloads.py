"""Handing a stored backup to an administrator."""

from django.http import FileResponse, Http404

from classroom.backups.automatic import stored_backups

BLOCK_BYTES = 2**18  # each block is a turn of the web process, which pupils share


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
