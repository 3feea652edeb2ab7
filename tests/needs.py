"""Programs that some tests need. A missing one skips the test, and fails it under CI."""

import os
import shutil

import pytest


def missing(what, package):
    reason = f"needs {what}: install the package {package}"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def program(*names, package):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0], package)


def pango():
    try:
        import weasyprint  # noqa: F401
    except OSError:
        missing("Pango", "libpango-1.0-0 and libpangoft2-1.0-0")
