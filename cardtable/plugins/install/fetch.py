"""Fetches a package and its dependencies into a folder of their own, with uv.

The app supplies itself, its packs and its libraries, so uv leaves them out. Where uv must see such
a package, in a build or to find a release that fits it, a constraint leads to an empty local wheel.
"""

import re
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from importlib.metadata import Distribution, distributions
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from packaging.requirements import InvalidRequirement, Requirement
from uv import find_uv_bin

from cardtable.api import tr
from cardtable.plugin_loading.origins import GROUP, HOST, Origin, host_path, normal_name
from cardtable.plugin_loading.shipped import own_names, shipped_packs
from cardtable.plugin_loading.wheels import placeholder
from cardtable.plugins.errors import InstallError
from cardtable.plugins.install.sources import Source
from cardtable.plugins.install.uv_process import run_child
from cardtable.support.folders import cache_folder, chosen_home

_LIMIT_SECONDS = 3600


def fetch(
    source: Source,
    target: Path,
    editable: bool,
    progress: Callable[[str], None],
    cancelled: Callable[[], bool],
) -> Origin:
    """Fetch a plugin into `target`, whose parent folder must be private, since uv runs there."""
    present = _by_name(reversed(list(distributions(path=host_path()))))
    own = {name: (origin or present[HOST]).version for name, origin in own_names().items()}
    versions = {name: package.version for name, package in present.items()} | own
    supplied = {*own, *_needed_by_host(present)}
    uv = _Uv(source, target, editable, own, progress, cancelled)
    fetched = uv.install(supplied, {})
    if not fetched and source.kind != "package":
        # The plugin itself has one of those names, as an author's own Yukon may. Its files are
        # given, so no index is asked for it.
        for name in uv.install(set(), {}, "--no-deps"):
            supplied.discard(name)
            versions.pop(name, None)
        fetched = uv.install(supplied, {})
    pinned: dict[str, str] = {}
    while misfits := dict(_misfits(fetched, versions)):
        refusal = next(iter(misfits.values()))
        if misfits.keys() <= pinned.keys():
            raise InstallError(refusal)
        pinned |= {name: versions[name] for name in misfits}
        try:
            fetched = uv.install(supplied - pinned.keys(), pinned)
        except InstallError as error:
            raise InstallError(refusal, error.details) from None
    for listing in target.glob("*.pth") if editable else ():
        _spell_in_ascii(listing)
    plugin = _asked_for(fetched)
    if plugin is None:
        raise InstallError(tr("It is not a Card Table plugin: it has no “cardtable” entry point."))
    return Origin(
        name=normal_name(plugin.name),
        version=plugin.version,
        kind="installed",
        location=str(target),
        targets=tuple(p.value.partition("[")[0] for p in plugin.entry_points.select(group=GROUP)),
        source=source.text,
        editable=editable,
    )


class _Uv:
    """This runs uv on one source.

    No build gets a package of one of the `own` names from an index.
    """

    def __init__(
        self,
        source: Source,
        target: Path,
        editable: bool,
        own: Mapping[str, str],
        progress: Callable[[str], None],
        cancelled: Callable[[], bool],
    ) -> None:
        self._target, self._folder = target, target.parent
        self._progress, self._cancelled = progress, cancelled
        # uv looks upwards for a workspace and then for settings. These two files end both searches.
        self._file("pyproject.toml", ["[tool.uv.workspace]"])
        self._file("uv.toml", [])
        paths = [str(Path(entry).absolute()) for entry in host_path()]
        paths += [str(pack.folder) for pack in shipped_packs()]
        self._options = [
            *("--python", sys.executable, "--target", str(target), "--project", str(self._folder)),
            *("--link-mode", "copy", "--color", "never", "--no-progress", "--reinstall"),
            f"--build-constraints={self._constraints('build', own, paths)}",
        ]
        wanted = source.requirement
        if source.kind in ("folder", "archive"):
            path = Path(url2pathname(urlsplit(wanted).path))
            if _is_under_a_shared_project(path):
                self._options.append("--no-sources")
            if "#" in str(path):
                # uv cuts a path at a #, however it is quoted, unless it starts from there.
                start, wanted = (path, ".") if path.is_dir() else (path.parent, f"./{path.name}")
                self._options.append(f"--directory={start}")
        self._request = [f"--editable={wanted}"] if editable else ["--", wanted]

    def install(
        self, left_out: set[str], pinned: Mapping[str, str], *options: str
    ) -> dict[str, Distribution]:
        """Fill the target afresh. The `pinned` packages count as present in those versions."""
        shutil.rmtree(self._target)
        self._target.mkdir()
        command = [find_uv_bin(), "pip", "install", *self._options, *options]
        command += [f"--excludes={self._file('excludes.txt', sorted(left_out))}"]
        command += [f"--constraints={self._constraints('pinned', pinned, [])}", *self._request]
        variables = {"GIT_TERMINAL_PROMPT": "0", "UV_NO_WRAP": "1"}
        if chosen_home():
            variables["UV_CACHE_DIR"] = str(cache_folder() / "uv")
        code, output = run_child(
            command, self._folder, self._cancelled, _LIMIT_SECONDS, self._show, variables
        )
        if code != 0:
            raise InstallError(_cause(output), output)
        for info in list(self._target.glob("*.dist-info")):
            if normal_name(info.name.partition("-")[0]) in pinned:
                shutil.rmtree(info)
        return _by_name(distributions(path=[str(self._target)]))

    def _constraints(self, purpose: str, versions: Mapping[str, str], paths: list[str]) -> str:
        folder = self._folder / purpose
        wheels = {name: placeholder(folder, name, versions[name], paths) for name in versions}
        return self._file(f"{purpose}.txt", [f"{n} @ {w.as_uri()}" for n, w in wheels.items()])

    def _file(self, name: str, lines: list[str]) -> str:
        """Write a file and return its URL, since uv would split a path at a space."""
        (self._folder / name).write_text("\n".join(lines), encoding="utf-8")
        return (self._folder / name).as_uri()

    def _show(self, line: str) -> None:
        if re.match(r"\s*(Updating|Resolved|Building|Downloading|Prepared) ", line):
            self._progress(line.strip())


def _is_under_a_shared_project(path: Path) -> bool:
    """Return whether a project lies above this path in a folder such as /tmp.

    Anyone can put a workspace there, and uv would obey its list of sources.
    """
    return any(
        folder.stat().st_mode & stat.S_ISVTX and (folder / "pyproject.toml").exists()
        for folder in {*path.parents, *path.resolve().parents}
    )


def _spell_in_ascii(listing: Path) -> None:
    """Rewrite a .pth file's paths in ASCII.

    Build tools write them in UTF-8, but Python 3.11 reads them in the system's encoding.
    """
    with suppress(UnicodeDecodeError):
        lines = [
            f"import sys; sys.path.append({line!a})" if Path(line).is_absolute() else line
            for line in listing.read_text(encoding="utf-8").split("\n")
        ]
        listing.write_text("\n".join(lines), encoding="utf-8")


def _by_name(packages: Iterable[Distribution]) -> dict[str, Distribution]:
    return {normal_name(name): p for p in packages if (name := p.metadata["Name"])}


def _requirements(package: Distribution, extra: str = "") -> Iterator[tuple[str, Requirement]]:
    for line in package.requires or ():
        try:
            requirement = Requirement(line)
        except InvalidRequirement:
            continue
        if not requirement.marker or requirement.marker.evaluate({"extra": extra}):
            yield normal_name(requirement.name), requirement


def _needed_by_host(present: dict[str, Distribution]) -> list[str]:
    names = [HOST]
    for name in names:
        if name in present:
            names += [needed for needed, _ in _requirements(present[name]) if needed not in names]
    return names


def _misfits(
    fetched: Mapping[str, Distribution], versions: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Yield each package of the app that is wanted in another version, with a message.

    The app's version is the one that gets imported, so it has to do.
    """
    wanted = [(name, "") for name in fetched]
    for package, extra in wanted:
        for name, requirement in _requirements(fetched[package], extra):
            if name in fetched:
                wanted += [(name, e) for e in requirement.extras if (name, e) not in wanted]
            version = versions.get(name)
            if version and not requirement.specifier.contains(version, prereleases=True):
                message = tr(
                    "{package} needs {requirement}, but this app has version {version}.",
                    package=fetched[package].name,
                    requirement=f"{name}{requirement.specifier}",
                    version=version,
                )
                yield name, message


def _asked_for(fetched: dict[str, Distribution]) -> Distribution | None:
    """Find the plugin among the packages. Another plugin that it builds on counts as a library."""
    plugins = [name for name, p in fetched.items() if p.entry_points.select(group=GROUP)]
    needed = {name for plugin in plugins for name, _ in _requirements(fetched[plugin])}
    return fetched[min(plugins, key=lambda name: name in needed)] if plugins else None


def _cause(output: str) -> str:
    """Return uv's error and its causes on one line."""
    lines = re.findall(r"^\s*(?:error:|×|[├╰]─▶|[Cc]aused by:|cause:|fatal:) *(.+)", output, re.M)
    return " ".join(": ".join(line.rstrip(".:") for line in lines[:4]).split())[:500] or tr(
        "The installer stopped without saying why."
    )
