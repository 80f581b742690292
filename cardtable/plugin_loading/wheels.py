"""Writes wheels for uv, and finds installed ones that no longer fit this Python."""

import zipfile
from collections.abc import Mapping, Sequence
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.tags import parse_tag, sys_tags

from cardtable.plugin_loading.origins import Origin, normal_name

_WRITTEN_BY_INSTALLER = {"INSTALLER", "RECORD", "REQUESTED", "direct_url.json", "uv_cache.json"}


def placeholder(folder: Path, name: str, version: str, paths: Sequence[str] = ()) -> Path:
    """Write a wheel that stands for a package of the app. It only adds `paths` to `sys.path`."""
    stem = f"{name.replace('-', '_')}-{version}"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    files = {
        f"{stem}.dist-info/METADATA": metadata,
        f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    if paths:
        files[f"{stem}.pth"] = f"import sys; sys.path.extend({list(paths)!a})\n"
    return _write(folder, stem, files)


def repack(origin: Origin, folder: Path) -> Path | None:
    """Write an installed plugin back into a wheel, unless it was compiled for another Python."""
    package = next(iter(distributions(name=origin.name, path=[origin.location])), None)
    if package is None or _is_outdated(package):
        return None
    files = {
        file.as_posix(): file.read_binary()
        for file in package.files or ()
        if not (file.parent.suffix == ".dist-info" and file.name in _WRITTEN_BY_INSTALLER)
    }
    info = next(name for name in files if name.endswith(".dist-info/METADATA"))
    return _write(folder, info.removesuffix(".dist-info/METADATA"), files)


def outdated(origin: Origin) -> list[str]:
    """Return the packages in a plugin's folder that were compiled for another Python."""
    packages = distributions(path=[origin.location]) if origin.kind == "installed" else ()
    return sorted(normal_name(package.name) for package in packages if _is_outdated(package))


def _is_outdated(package: Distribution) -> bool:
    lines = (package.read_text("WHEEL") or "").splitlines()
    texts = [line[4:].strip() for line in lines if line.startswith("Tag:") and line.count("-") == 2]
    built_for = {(tag.interpreter, tag.abi) for text in texts for tag in parse_tag(text)}
    if all(abi == "none" for _, abi in built_for):
        return False
    return built_for.isdisjoint((tag.interpreter, tag.abi) for tag in sys_tags())


def _write(folder: Path, stem: str, files: Mapping[str, str | bytes]) -> Path:
    path, record = folder / f"{stem}-py3-none-any.whl", f"{stem}.dist-info/RECORD"
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
        wheel.writestr(record, "".join(f'"{name}",,\n' for name in [*files, record]))
    return path
