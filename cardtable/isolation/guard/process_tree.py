"""Starts a child process that can be ended together with all that it has started."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

_CREATE_SUSPENDED = 0x4


class ProcessTree(subprocess.Popen[bytes]):
    """The process shows no console, and Ctrl+C in the parent's console does not reach it."""

    def __init__(self, command: Sequence[str], **settings: Any) -> None:
        if sys.platform == "win32":
            # This module can be imported only on Windows.
            from cardtable.isolation.guard.windows_job import WindowsJob

            # The process begins suspended, so that it starts nothing before it is in the job.
            flags = subprocess.CREATE_NO_WINDOW | _CREATE_SUSPENDED
            super().__init__(command, creationflags=flags, **settings)
            self._job = WindowsJob(self.pid)
        else:
            super().__init__(command, start_new_session=True, **settings)

    def end(self) -> None:
        """Kill the process and its descendants, without waiting for them."""
        with suppress(OSError):
            if sys.platform == "win32":
                self._job.end()
                self.kill()
            else:
                os.killpg(self.pid, signal.SIGKILL)
