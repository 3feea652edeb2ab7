"""The product's settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["LADDERGRAM_DATA"] = tempfile.mkdtemp(prefix="laddergram-test-")
atexit.register(shutil.rmtree, os.environ["LADDERGRAM_DATA"], ignore_errors=True)
# A developer's own database and Redis must never be touched by a test.
for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "LADDERGRAM_URL"):
    os.environ.pop(name, None)
if "TEST_DATABASE_URL" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]
# Playwright keeps an event loop in the tests' thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from classroom.settings import *  # noqa: E402, F403
from classroom.settings import DATA_DIR, DATABASES  # noqa: E402

DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in production: threads share an in-memory database badly.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
