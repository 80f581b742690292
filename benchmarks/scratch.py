"""Keeps a benchmark away from a player's own files."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardtable.support.folders import COMPILED_VARIABLE, HOME_VARIABLE


@contextmanager
def scratch_home() -> Iterator[None]:
    """Compiled code is shared with the tests, so that a run does not start by compiling."""
    shared = Path(__file__).parents[1] / ".pytest_cache" / "compiled"
    os.environ.setdefault(COMPILED_VARIABLE, str(shared))
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        yield


def require_scratch_home() -> None:
    """For a script that another benchmark starts."""
    if not os.environ.get(HOME_VARIABLE):
        raise SystemExit(f"Set {HOME_VARIABLE} to a scratch folder first.")
