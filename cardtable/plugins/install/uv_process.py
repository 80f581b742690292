"""Runs uv in a child process that can be cancelled, and that leaves nothing behind."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from cardtable.isolation.guard.process_tree import ProcessTree
from cardtable.plugins.errors import Cancelled

_POLL_SECONDS = 0.02
_KEPT_BYTES = 20_000


def run_child(
    command: Sequence[str],
    folder: Path,
    cancelled: Callable[[], bool],
    seconds: float,
    on_line: Callable[[str], None] = lambda line: None,
    environment: Mapping[str, str] | None = None,
) -> tuple[int | None, str]:
    """Return the exit code, or None if the time ran out, and the end of the standard error."""
    # The output goes to a file, since the child's own children could hold a pipe open.
    handle, log = tempfile.mkstemp(dir=folder)
    with os.fdopen(handle, "wb") as writer, Path(log).open("rb") as reader:
        child = ProcessTree(
            command,
            cwd=folder,
            env={**os.environ, **(environment or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=writer,
        )
        deadline, output = time.monotonic() + seconds, b""
        try:
            while True:
                code = child.poll()
                news = reader.read()[-_KEPT_BYTES:]
                output = (output + news)[-_KEPT_BYTES:]
                for line in news.decode(errors="replace").splitlines():
                    on_line(line)
                if cancelled():
                    raise Cancelled
                if code is not None or time.monotonic() > deadline:
                    return code, output.decode(errors="replace")
                time.sleep(_POLL_SECONDS)
        finally:
            child.end()
            child.wait()
