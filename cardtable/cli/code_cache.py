"""Bytecode for the source that Python would compile anew at every launch.

Each dataclass's methods are compiled from text, and PySide compiles a few modules that it carries
as text. That is a fifth of a launch, and no `__pycache__` covers it. Code is found by its whole
source, so it cannot be stale, and a Python or PySide that compiles another way just gains nothing.
PySide also compiles huge regular expressions that only its error messages use, and those can wait.
"""

import builtins
import dataclasses
import gc
import marshal
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import CodeType
from typing import Any

from cardtable.support.folders import cache_folder

Codes = dict[tuple[str | bytes, str], CodeType]

_PYTHON = zlib.crc32(f"{sys.version} {sys.flags.optimize}".encode())
_HUGE_PATTERN = 1000
_compile_pattern = re.compile


class _LatePattern:
    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._compiled = partial(_compile_pattern, *arguments, **options)

    def __getattr__(self, method: str) -> Any:
        return lambda *words, **options: getattr(self._compiled(), method)(*words, **options)


@contextmanager
def importing_quickly(name: str) -> Iterator[None]:
    """For a block that only imports, and the same modules each time. It collects no garbage."""
    path = cache_folder() / f"{name}-{_PYTHON:x}.code"
    kept, plain_compile = _read(path), compile
    used: Codes = {}

    def compile_once(*arguments: Any, **options: Any) -> Any:
        match arguments:
            case (str() | bytes() as source, str(file), "exec") if not options:
                used[source, file] = kept.get((source, file)) or plain_compile(*arguments)
                return used[source, file]
        return plain_compile(*arguments, **options)

    def execute(source: Any, *scopes: Any) -> None:
        exec(compile_once(source, "<string>", "exec") if type(source) is str else source, *scopes)

    def pattern(source: Any, *flags: Any, **options: Any) -> Any:
        is_huge = isinstance(source, str) and len(source) > _HUGE_PATTERN
        return (_LatePattern if is_huge else _compile_pattern)(source, *flags, **options)

    gc.disable()
    vars(re)["compile"] = pattern
    vars(builtins)["compile"], vars(dataclasses)["exec"] = compile_once, execute
    try:
        yield
    finally:
        vars(builtins)["compile"], vars(re)["compile"] = plain_compile, _compile_pattern
        del vars(dataclasses)["exec"]
        gc.freeze()
        gc.enable()
    if not used.keys() <= kept.keys():
        _write(path, used)


def _read(path: Path) -> Codes:
    with suppress(OSError):
        whole = path.read_bytes()
        if whole[4:] and whole[:4] == zlib.crc32(whole[4:]).to_bytes(4):
            return dict(marshal.loads(whole[4:]))
    return {}


def _write(path: Path, codes: Codes) -> None:
    body = marshal.dumps(codes)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(zlib.crc32(body).to_bytes(4) + body)
