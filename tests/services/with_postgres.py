"""Run a command with TEST_DATABASE_URL set to a throwaway PostgreSQL.

python -m tests.services.with_postgres pytest
"""

import os
import subprocess
import sys

import pytest

from tests.services.servers import postgres


def main(command):
    if not command:
        return __doc__
    try:
        with postgres(durable=False) as server:
            return subprocess.call(command, env=os.environ | {"TEST_DATABASE_URL": server.url})
    except (pytest.skip.Exception, pytest.fail.Exception) as missing:
        return f"This {missing.msg}"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
