"""Imports a plugin's code into this process, and takes it out again."""

import importlib
import importlib.util
import os
import site
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardtable.plugin_loading.cache import code_files, stamp
from cardtable.plugin_loading.descriptions import PluginReport
from cardtable.plugin_loading.origins import Origin, added_paths
from cardtable.plugin_loading.shipped import pack_of, shipped_packs


def locate(origin: Origin) -> PluginReport:
    """Make a plugin importable, and say where its code is, without running that code."""
    add_paths(origin)
    if origin.file:
        return PluginReport(roots=(origin.file,), stamp=stamp([origin.file]))
    roots: list[str] = []
    for module in sorted(origin.modules):
        with suppress(ImportError, ValueError):
            if spec := importlib.util.find_spec(module):
                roots += spec.submodule_search_locations or filter(None, [spec.origin])
    return PluginReport(roots=tuple(roots), stamp=stamp(roots))


def forget(origin: Origin) -> None:
    """Let the next import read the plugin's files again."""
    modules = origin.modules
    for name in [name for name in list(sys.modules) if name.partition(".")[0] in modules]:
        del sys.modules[name]
    _drop_paths(origin)
    importlib.invalidate_caches()


def discard_bytecode(roots: Iterable[str]) -> None:
    """Delete cached bytecode, since Python misses an edit of the same size in the same second."""
    for path in code_files(roots):
        with suppress(OSError):
            Path(importlib.util.cache_from_source(path)).unlink()


def add_paths(origin: Origin) -> None:
    """Make a plugin importable. A third-party plugin may also import the app's packs."""
    _add_folder(origin)
    if origin.kind != "bundled" and not pack_of(origin):
        for pack in shipped_packs():
            if pack.plugin not in added_paths:
                _add_folder(pack.origin)
        _put_first(origin)


def _put_first(origin: Origin) -> None:
    """Let a plugin import its own version of a library that another plugin has brought too.

    The other plugin keeps the modules that it has imported.
    """
    others = [path for name, paths in added_paths.items() if name != origin.name for path in paths]
    sys.path.sort(key=others.__contains__)
    if origin.name not in added_paths:
        return
    folders = tuple(path + os.sep for path in others)
    brought = {path.name.partition(".")[0] for path in Path(origin.location).glob("*")}
    for name, module in list(sys.modules.items()):
        is_brought = name.partition(".")[0] in brought
        if is_brought and str(getattr(module, "__file__", "")).startswith(folders):
            del sys.modules[name]


def _add_folder(origin: Origin) -> None:
    if origin.kind == "installed" and origin.location not in sys.path:
        _drop_paths(origin)
        before = set(sys.path)
        # The folder goes last, so that a plugin cannot replace the app's own packages.
        site.addsitedir(origin.location)
        added_paths[origin.name] = [entry for entry in sys.path if entry not in before]


def _drop_paths(origin: Origin) -> None:
    for entry in added_paths.pop(origin.name, ()):
        with suppress(ValueError):
            sys.path.remove(entry)


def import_target(target: str, file: str = "") -> Any:
    name = target.partition(":")[0].strip()
    if file and name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec and spec.loader
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return importlib.import_module(name)
