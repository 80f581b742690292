"""Examining a plugin in a child process, where a hang, an exit or a crash does no harm."""

import json
import sys
import tempfile
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from cardtable.plugins.cache import report_from_json
from cardtable.plugins.children import run_child
from cardtable.plugins.info import Fault, Report
from cardtable.plugins.origins import Origin, host_path

LIMIT_SECONDS = 10
_START_SECONDS = 30


def probe(origin: Origin, cancelled: Callable[[], bool] = lambda: False) -> Report:
    if not origin.targets:
        return Report(faults=(Fault("damaged"),))
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            return _probe(origin, cancelled, Path(folder))
    except OSError as error:
        return Report(faults=(Fault("error", str(error)),))


def _probe(origin: Origin, cancelled: Callable[[], bool], folder: Path) -> Report:
    answer = folder / "answer"
    path = [str(Path(entry).absolute()) for entry in host_path()]
    task = json.dumps([asdict(origin), path, str(answer), LIMIT_SECONDS])
    command = [sys.executable, "-P", "-m", "cardtable.plugins.probe_child", task]
    code, output = run_child(command, folder, cancelled, LIMIT_SECONDS + _START_SECONDS)
    lines = answer.read_text().split("\n")[:-1] if answer.exists() else []
    reports = [report_from_json(json.loads(line)) for line in lines]
    if len(reports) == 2:
        return reports[1]
    hung = code is None or "Timeout (" in output
    fault = Fault("hang", str(LIMIT_SECONDS), output) if hung else Fault("crash", str(code), output)
    return replace(reports[0] if reports else Report(), faults=(fault,))
