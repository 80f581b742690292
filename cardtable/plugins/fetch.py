"""Getting a package and its dependencies into a folder of their own, with uv."""

import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from uv import find_uv_bin

from cardtable.api import tr
from cardtable.engine.folders import cache_folder, chosen_home
from cardtable.plugins.children import run_child
from cardtable.plugins.errors import InstallError
from cardtable.plugins.origins import GROUP, HOST, Origin, host_path, normal_name
from cardtable.plugins.sources import Source

_LIMIT_SECONDS = 3600


def fetch(
    source: Source,
    target: Path,
    editable: bool,
    progress: Callable[[str], None],
    cancelled: Callable[[], bool],
) -> Origin:
    present = _by_name(reversed(list(distributions(path=host_path()))))
    excludes = target.with_name("excludes.txt")
    # Without this, each plugin would bring a second app and a second Qt.
    excludes.write_text("\n".join(_needed_by_host(present)), encoding="utf-8")
    command = [find_uv_bin(), "pip", "install", "--python", sys.executable, "--target", str(target)]
    command += ["--link-mode", "copy", "--color", "never", "--no-progress", "--reinstall"]
    wanted = source.requirement
    if source.kind in ("folder", "archive") and "#" in source.text:
        # uv cuts a path at a #, however it is quoted, unless it starts from there.
        path = Path(source.text)
        start, wanted = (path, ".") if source.kind == "folder" else (path.parent, f"./{path.name}")
        command += [f"--directory={start}", f"--excludes={excludes}"]
    else:
        command += [f"--excludes={excludes.name}"]
    command += [f"--editable={wanted}"] if editable else ["--", wanted]

    def show(line: str) -> None:
        if re.match(r"\s*(Updating|Resolved|Building|Downloading|Prepared) ", line):
            progress(line.strip())

    variables = {"GIT_TERMINAL_PROMPT": "0", "UV_NO_WRAP": "1"}
    if chosen_home():
        variables["UV_CACHE_DIR"] = str(cache_folder() / "uv")
    code, output = run_child(command, target.parent, cancelled, _LIMIT_SECONDS, show, variables)
    if code != 0:
        raise InstallError(_cause(output), output)
    for listing in target.glob("*.pth") if editable else ():
        _spell_in_ascii(listing)
    fetched = _by_name(distributions(path=[str(target)]))
    for package in fetched.values():
        _check_versions(package, present)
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


def _spell_in_ascii(listing: Path) -> None:
    """Build tools write the folder in UTF-8, but Python 3.11 reads it in the system's encoding."""
    with suppress(UnicodeDecodeError):
        lines = [
            f"import sys; sys.path.append({line!a})" if Path(line).is_absolute() else line
            for line in listing.read_text(encoding="utf-8").split("\n")
        ]
        listing.write_text("\n".join(lines), encoding="utf-8")


def _by_name(packages: Iterable[Distribution]) -> dict[str, Distribution]:
    return {normal_name(name): p for p in packages if (name := p.metadata["Name"])}


def _requirements(package: Distribution) -> dict[str, Requirement]:
    found = {}
    for line in package.requires or ():
        try:
            requirement = Requirement(line)
        except InvalidRequirement:
            continue
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            found[normal_name(requirement.name)] = requirement
    return found


def _needed_by_host(present: dict[str, Distribution]) -> list[str]:
    names = [HOST]
    for name in names:
        if name in present:
            names += [needed for needed in _requirements(present[name]) if needed not in names]
    return names


def _check_versions(package: Distribution, present: dict[str, Distribution]) -> None:
    """A package in the app's environment is the one that gets imported, so it has to do."""
    for name, requirement in _requirements(package).items():
        version = present[name].version if name in present else None
        if version and not requirement.specifier.contains(version, prereleases=True):
            raise InstallError(
                tr(
                    "{package} needs {requirement}, but this app has version {version}.",
                    package=package.name,
                    requirement=f"{name}{requirement.specifier}",
                    version=version,
                )
            )


def _asked_for(fetched: dict[str, Distribution]) -> Distribution | None:
    """The plugin among the packages. If it builds on another plugin, that is a mere library."""
    plugins = [name for name, p in fetched.items() if p.entry_points.select(group=GROUP)]
    needed = {name for plugin in plugins for name in _requirements(fetched[plugin])}
    return fetched[min(plugins, key=lambda name: name in needed)] if plugins else None


def _cause(output: str) -> str:
    """uv's error and its causes, on one line."""
    lines = re.findall(r"^\s*(?:error:|×|[├╰]─▶|[Cc]aused by:|cause:|fatal:) *(.+)", output, re.M)
    return " ".join(": ".join(line.rstrip(".:") for line in lines[:4]).split())[:500] or tr(
        "The installer stopped without saying why."
    )
