"""Tells what a player asks to install: a file, a folder, a URL, a pack or a package's name."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit
from urllib.request import url2pathname

from packaging.requirements import InvalidRequirement, Requirement

from cardtable.api import tr
from cardtable.plugin_loading.origins import normal_name
from cardtable.plugin_loading.shipped import own_names, shipped_packs
from cardtable.support.errors import InputError, excerpt

_ARCHIVES = (".whl", ".tar.gz", ".zip")
_PROJECT_FILES = ("pyproject.toml", "setup.py")
_SSH_SHORTHAND = re.compile(r"(\w[\w.-]*@\w[\w.-]*):(?!//)/?(\S+)")
_URL = re.compile(r"(git\+)?(https?|ssh|git|file)://(?!-)", re.IGNORECASE)
_MAX_LENGTH = 2000


@dataclass(frozen=True)
class Source:
    kind: Literal["file", "folder", "archive", "url", "package", "pack", "bundled"]
    text: str
    """A text that names the same source again later, from any working directory."""
    requirement: str
    """The requirement that uv is asked for."""

    @property
    def is_own(self) -> bool:
        """Return whether the source comes with the app."""
        return self.kind in ("pack", "bundled")


def is_plugin_source(path_or_url: str) -> bool:
    """Return whether something dropped on the window looks like a plugin."""
    try:
        return parse_source(path_or_url).kind in ("file", "folder", "archive", "url")
    except InputError:
        return False


def is_plugin_path(text: str) -> bool:
    """Return whether a text is meant as a plugin's path, and not as a game's id or title."""
    return bool(text) and (
        text.endswith((".py", *_ARCHIVES))
        or bool(re.search(r"[/\\]|^\.", text))
        or _is_project(Path(text))
    )


def parse_source(text: str, local: bool = True) -> Source:
    """Parse a source.

    With `local` false, a bare name is never taken for a file in the working directory.
    """
    text = text if os.path.lexists(text[:_MAX_LENGTH]) else text.strip()
    if not text or len(text) > _MAX_LENGTH or re.search(r"[\x00-\x1f]", text):
        raise _unknown(text)
    for pack in shipped_packs():
        if normal_name(text) in (pack.name, pack.plugin):
            return Source("pack", pack.name, "")
    if _URL.match(text):
        return _from_url(text)
    path = Path(os.path.abspath(os.path.expanduser(text)))  # noqa: PTH100, PTH111 (never raise)
    # A folder of screenshots named after a game is no reason to refuse that game.
    is_there = _is_project(path) if normal_name(text) in own_names() else os.path.lexists(path)
    if is_there and (local or Path(text).is_absolute()):
        return _from_path(path)
    if shorthand := _SSH_SHORTHAND.fullmatch(text):
        return Source("url", text, f"git+ssh://{shorthand[1]}/{shorthand[2]}")
    if text.endswith((".py", *_ARCHIVES)) or re.search(r"[/\\]", text):
        raise InputError(tr("{path} does not exist.", path=text))
    return _from_name(text)


def _from_url(text: str) -> Source:
    try:
        url = urlsplit(text)
    except ValueError:
        raise _unknown(text) from None
    if url.scheme == "file":
        path = Path(url2pathname(url.path))
        if not os.path.lexists(path):
            raise InputError(tr("{path} does not exist.", path=path))
        is_bare_repository = os.path.lexists(path / "HEAD")
        return Source("url", text, f"git+{text}") if is_bare_repository else _from_path(path)
    if url.path.endswith(".py"):
        raise InputError(tr("Save the .py file on this computer first, and install it from there."))
    is_complete = url.scheme.startswith("git+") or url.path.endswith(_ARCHIVES)
    # The installer would fill in ${NAME} from the environment, and end the URL at a space.
    quoted = text.replace("$", "%24").replace(" ", "%20")
    return Source("url", text, quoted if is_complete else f"git+{quoted}")


def _is_project(path: Path) -> bool:
    return any(os.path.lexists(path / name) for name in _PROJECT_FILES)


def _from_path(path: Path) -> Source:
    if _is_project(path):
        return Source("folder", str(path), path.as_uri())
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        raise InputError(tr("{path} is not a plugin: it has no pyproject.toml.", path=path))
    if path.suffix == ".py":
        return Source("file", str(path), "")
    if path.name.endswith(_ARCHIVES):
        return Source("archive", str(path), path.as_uri())
    raise _unknown(path.name)


def _from_name(text: str) -> Source:
    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        raise _unknown(text) from None
    if requirement.url:
        raise _unknown(text)
    name, names = normal_name(requirement.name), own_names()
    if name not in names:
        return Source("package", text, str(requirement))
    origin = names[name]
    if origin is None:
        raise InputError(tr("{name} is Card Table itself, not a plugin.", name=name))
    if not requirement.specifier.contains(origin.version, prereleases=True):
        raise InputError(
            tr(
                "{name} comes with Card Table, in version {version}.",
                name=origin.name,
                version=origin.version,
            )
        )
    if origin.kind == "bundled":
        return Source("bundled", origin.name, "")
    return Source("pack", origin.source, "")


def _unknown(text: str) -> InputError:
    return InputError(
        tr(
            "{source} is not a wheel, a folder, a git URL, a package name or a .py file.",
            source=excerpt(text, 80),
        )
    )
