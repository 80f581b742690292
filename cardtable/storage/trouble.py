"""Telling the player what went wrong with stored data, and keeping what is damaged."""

import time
from collections.abc import Callable, Hashable, Iterable
from itertools import count
from pathlib import Path

Report = Callable[[str], None]


class Reporter:
    """Passes on the first message of each kind."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._told: set[Hashable] = set()

    def tell(self, kind: Hashable, message: str) -> None:
        if kind not in self._told:
            self._told.add(kind)
            self._report(message)


def set_aside(path: Path, companions: Iterable[str] = ()) -> Path:
    """Move a file, and those named like it but for these endings, to a name of their own."""
    stamp = time.strftime("%Y%m%d-%H%M%S")
    names = (path.with_stem(f"{path.stem}-damaged-{stamp}-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    for ending in companions:
        if Path(f"{path}{ending}").exists():
            Path(f"{path}{ending}").rename(f"{kept}{ending}")
    return path.rename(kept)
