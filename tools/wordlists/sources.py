"""Fetches pinned packages with apt, pip and npm, and unpacks them in build/. None is installed."""

import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

CACHE = Path(__file__).resolve().parents[2] / "build" / "word-sources"


def debian_package(name: str, version: str) -> Path:
    """The folder that holds the package's files, laid out as under /."""

    def fetch(downloads: Path, unpacked: Path) -> None:
        subprocess.run(["apt-get", "download", f"{name}={version}"], cwd=downloads, check=True)
        (archive,) = downloads.glob("*.deb")
        subprocess.run(["dpkg-deb", "--extract", archive, unpacked], check=True)

    return _cached(f"{name}-{version}", fetch)


def python_package(name: str, version: str) -> Path:
    """The folder that holds the files of the package's wheel."""

    def fetch(downloads: Path, unpacked: Path) -> None:
        # Only a wheel will do: pip runs a source package's code even to download it.
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        subprocess.run(
            [*pip, "--only-binary=:all:", f"{name}=={version}"], cwd=downloads, check=True
        )
        (archive,) = downloads.glob("*.whl")
        with zipfile.ZipFile(archive) as wheel:
            wheel.extractall(unpacked)

    return _cached(f"{name}-{version}", fetch)


def npm_package(name: str, version: str) -> Path:
    """The folder that holds the package's files."""

    def fetch(downloads: Path, unpacked: Path) -> None:
        subprocess.run(["npm", "pack", "--silent", f"{name}@{version}"], cwd=downloads, check=True)
        (archive,) = downloads.glob("*.tgz")
        with tarfile.open(archive) as files:
            files.extractall(unpacked, filter="data")

    return _cached(f"{name.rpartition('/')[2]}-{version}", fetch) / "package"


def _cached(key: str, fetch: Callable[[Path, Path], None]) -> Path:
    folder = CACHE / key
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        # Renamed last, so that an interrupted fetch is never taken for a finished one.
        with TemporaryDirectory(dir=CACHE) as scratch:
            unpacked = Path(scratch) / "unpacked"
            fetch(Path(scratch), unpacked)
            unpacked.rename(folder)
    return folder
