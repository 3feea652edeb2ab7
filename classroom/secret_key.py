"""The secret key of an installation that was given none."""

import os
import secrets
from contextlib import suppress
from pathlib import Path


def stored_secret_key(data_dir: Path) -> str:
    """Return the key in the data folder, making it on first use."""
    data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
    path = data_dir / "secret-key"
    with suppress(FileExistsError):
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_urlsafe(48))
    return path.read_text().strip()
