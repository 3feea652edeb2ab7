"""Programs that a test starts, watches, kills and starts again."""

import os
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

PATIENCE = 120  # seconds; generous, for a machine that is busy with other things


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what, seconds=PATIENCE):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(0.05)
    return value


class Process:
    """A command in a process group of its own, so that a signal reaches all of it and no more."""

    def __init__(self, command, log_path, *, ready=None, stop_signal=signal.SIGTERM, **options):
        self.command = [str(part) for part in command]
        self.log_path = Path(log_path)
        self.ready = ready
        self.stop_signal = stop_signal
        self.options = options
        self.popen = None

    @property
    def pid(self):
        return self.popen.pid

    @property
    def is_running(self):
        return self.popen is not None and self.popen.poll() is None

    @property
    def log(self):
        return self.log_path.read_text() if self.log_path.exists() else ""

    def launch(self):
        with self.log_path.open("a") as log:
            self.popen = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,  # not a session: Linux would ignore `nice` between sessions
                **self.options,
            )

    def start(self):
        """Launch it unless it runs, and wait until it is ready."""
        if not self.is_running:
            self.launch()
        if self.ready:
            wait_until(lambda: not self.is_running or self.ready(), self.command)
            if not self.is_running:
                raise RuntimeError(f"{self.command} ended:\n{self.log}")

    def signal_all(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.pid, number)

    def kill(self):
        """As a power cut would."""
        if self.popen:
            self.signal_all(signal.SIGKILL)
            self.popen.wait()
            self.popen = None

    def stop(self, number=None):
        """Ask it to end, and return its exit code."""
        code = None
        if self.is_running:
            self.signal_all(signal.SIGCONT)
            self.popen.send_signal(number or self.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                code = self.popen.wait(30)
        self.kill()
        return code
