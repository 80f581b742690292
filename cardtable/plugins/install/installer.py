"""Installs, updates, removes and switches plugins.

A plugin is fetched and tried in a temporary folder, and moved in only if it works there. These
functions wait for child processes, so the window calls them on another thread.
"""

import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import PathFinder
from pathlib import Path

from cardtable.api import Game, tr
from cardtable.plugin_loading import editions
from cardtable.plugin_loading.descriptions import PluginInfo
from cardtable.plugin_loading.origins import Origin, host_path
from cardtable.plugin_loading.shipped import shipped_packs
from cardtable.plugin_loading.wheels import repack
from cardtable.plugins.discovery import store
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.discovery.probe import probe
from cardtable.plugins.errors import Cancelled, InstallError
from cardtable.plugins.install.sources import Source, parse_source
from cardtable.support.errors import InputError

_MAX_FILE_BYTES = 5_000_000


def rights_warning() -> str:
    return tr(
        "A plugin is a program, and it runs with your rights: it can read, change and send "
        "your files. Install only plugins from people you trust."
    )


class Installer:
    def __init__(
        self,
        catalog: Catalog,
        progress: Callable[[str], None] = lambda step: None,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> None:
        self._catalog = catalog
        self._progress = progress
        self._cancelled = cancelled

    def install(self, source: str, editable: bool = False) -> PluginInfo:
        """Install a plugin, in place of any earlier version."""
        found = parse_source(source)
        name = found.text if found.kind == "bundled" else self._put(found, editable)
        store.switch(name, enabled=True)
        return self._settled(name)

    def update(self, name: str) -> PluginInfo:
        """Install again from the same source."""
        origin = self._own(name)
        if not origin.source:
            raise InputError(tr("Its files are damaged. Install it again, or remove it."))
        source = parse_source(origin.source, local=False)
        return self._settled(self._put(source, origin.editable, origin.name))

    def repair(self, name: str) -> PluginInfo:
        """Install again for this Python. The installed copy stands in for a file that is gone."""
        origin = self._own(name)
        path = Path(origin.source)
        if path.is_absolute() and not path.exists() and not origin.editable:
            with _private_folder() as folder:
                if wheel := repack(origin, folder):
                    source = Source("archive", origin.source, wheel.as_uri())
                    return self._settled(self._put(source, False, origin.name))
        return self.update(name)

    @contextmanager
    def on_trial(self, path: str) -> Iterator[list[type[Game]]]:
        """Import the games of a plugin into this process, without installing it."""
        # A pack's folder is meant as a folder, even where its path spells the pack's name.
        source = parse_source(str(Path(path).absolute()) if os.path.lexists(path) else path)
        with _private_folder() as folder:
            try:
                staged = self._stage(source, folder / "plugin", editable=source.kind == "file")
            except OSError as error:
                raise InputError(f"{path}: {store.cause_of(error)}") from None
            except InputError as error:
                raise InputError(f"{path}: {error}") from None
            report = probe(staged, self._cancelled)
            # The kit has more to say about a game that loads but fails its trial.
            for fault in report.faults:
                if not fault.game:
                    raise fault.error(staged.name)
            edition = editions.edition_of(staged, report)
            yield [editions.load_game(edition, game_id) for game_id in report.ids]

    def remove(self, name: str) -> PluginInfo:
        """Remove a plugin. Its saves and statistics are kept elsewhere, and stay."""
        plugin = self._catalog.plugin(self._own(name).name)
        store.delete(plugin.name)
        self._catalog.rescan()
        return plugin

    def switch(self, name: str, enabled: bool) -> PluginInfo:
        name = self._catalog.plugin(name).name
        if enabled:
            self._catalog.recheck(name, self._cancelled)
        store.switch(name, enabled)
        self._catalog.rescan()
        return self._catalog.plugin(name)

    def _own(self, name: str) -> Origin:
        origin = self._catalog.origin(name)
        if origin.kind == "bundled":
            raise InputError(
                tr("{name} comes with Card Table. It can only be disabled.", name=origin.name)
            )
        if origin.kind == "environment":
            raise InputError(
                tr(
                    "{name} was installed beside Card Table. Use the same tool, such as pip, "
                    "or disable it here.",
                    name=origin.name,
                )
            )
        return origin

    def _put(self, source: Source, editable: bool, replaces: str = "") -> str:
        try:
            with _private_folder() as folder:
                staged = self._stage(source, folder / "plugin", editable)
                if replaces not in ("", staged.name):
                    raise InstallError(tr("It now holds another plugin, {name}.", name=staged.name))
                self._check_names(staged)
                if source.kind != "pack":
                    self._try(staged)
                if self._cancelled():
                    raise Cancelled
                store.commit(staged)
        except (InputError, OSError) as error:
            cause = store.cause_of(error) if isinstance(error, OSError) else error
            message = tr("{source} was not installed. {cause}", source=source.text, cause=cause)
            raise InstallError(message, getattr(error, "details", "")) from None
        return staged.name

    def _stage(self, source: Source, target: Path, editable: bool) -> Origin:
        if editable and source.kind not in ("file", "folder"):
            raise InstallError(tr("Only a folder or a .py file can be editable."))
        if source.kind == "pack":
            return next(pack.origin for pack in shipped_packs() if pack.name == source.text)
        self._progress(tr("Fetching the plugin…"))
        target.mkdir()
        if source.kind == "file":
            return _stage_file(Path(source.text), target, editable)
        from cardtable.plugins.install.fetch import fetch  # Late, since it is slow to import.

        return fetch(source, target, editable, self._progress, self._cancelled)

    def _check_names(self, staged: Origin) -> None:
        self._catalog.rescan()
        for other in self._catalog.origins():
            is_replaced = other.name == staged.name and other.kind == "installed"
            if not is_replaced and (other.name == staged.name or other.modules & staged.modules):
                raise InstallError(
                    tr("Its name or its module is taken by the plugin {name}.", name=other.name)
                )
        # `python -m` puts the working directory on the path, but the app's modules are not there.
        path = [entry for entry in host_path() if Path(entry).absolute() != Path.cwd()]
        for module in staged.modules:
            found = PathFinder.find_spec(module, path)
            if module in sys.stdlib_module_names or (found and found.origin):
                raise InstallError(tr("The app has a module {name} already.", name=module))

    def _try(self, staged: Origin) -> None:
        self._progress(tr("Trying its games…"))
        report = probe(staged, self._cancelled)
        # An author may install work in progress, mend it and reload. And a game that loads but
        # fails its trial is installed as broken, so that the kit can say more.
        if (
            report.faults
            and not (report.ids or report.decks or report.reads_deals)
            and not staged.editable
        ):
            raise InstallError(report.faults[0].cause, report.faults[0].details)

    def _settled(self, name: str) -> PluginInfo:
        self._catalog.rescan()
        self._catalog.recheck(name)
        return self._catalog.plugin(name)


@contextmanager
def _private_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="cardtable-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def _stage_file(path: Path, target: Path, editable: bool) -> Origin:
    if not path.is_file() or path.stat().st_size > _MAX_FILE_BYTES:
        raise InstallError(tr("A one-file plugin must be a file of at most 5 MB."))
    # Browsers number a second download, which should still replace the first.
    stem = re.sub(r" ?\(\d+\)$", "", path.stem).lower()
    name = "-".join(re.findall(r"[a-z0-9]+", stem))[:60].strip("-")
    if not stem.isascii() or not name:
        name = f"{name or 'plugin'}-{zlib.crc32(ascii(stem).encode()):x}"
    declared = re.search(rb"^__version__ *= *[\"']([\w.+-]{1,30})[\"']", path.read_bytes(), re.M)
    return Origin(
        name=name,
        version=declared[1].decode() if declared else "0",
        kind="installed",
        location=str(target),
        # The module gets a name of its own, so that a file may be called random.py.
        targets=(f"cardtable_file_{name.replace('-', '_')}",),
        file=str(path if editable else shutil.copyfile(path, target / f"{name}.py")),
        source=str(path),
        editable=editable,
    )
