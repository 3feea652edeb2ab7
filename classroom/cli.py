"""The `laddergram` command."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import ManagementUtility


def program() -> str:
    """What to type for a command here. `./run` says so, since it puts nothing on the PATH."""
    return os.environ.get("LADDERGRAM_PROGRAM", "laddergram")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.settings")
    utility = ManagementUtility([program(), *sys.argv[1:]])
    utility.prog_name = program()  # Django would drop the "./"
    try:
        utility.execute()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
