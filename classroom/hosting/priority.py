"""Lowering a process's priority, so that on shared cores a pupil's answer goes first."""

import os
import sys

NICENESS = 10


def lower_priority() -> None:
    """On Linux this holds for the calling thread and for what it starts. Windows has no `nice`."""
    if sys.platform != "win32":
        os.nice(NICENESS)
