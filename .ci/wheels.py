"""Fails unless every supported system and Python gets a wheel of all that it would install.

Each is resolved in two ways: by the one lock of `uv run`, with the dev group, and
for that system alone, as `uv tool install` and pipx do.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from packaging.specifiers import SpecifierSet
from uv import find_uv_bin

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PYTHONS = list(SpecifierSet(PROJECT["requires-python"]).filter(f"3.{n}" for n in range(30)))
SYSTEMS = {
    "Linux with glibc 2.28": "x86_64-manylinux_2_28",
    "Debian 12 on arm64": "aarch64-manylinux_2_36",
    "macOS 13 on Intel": "x86_64-apple-darwin",
    "macOS 13 on Apple silicon": "aarch64-apple-darwin",
    "Windows": "x86_64-pc-windows-msvc",
    "Windows on ARM": "aarch64-pc-windows-msvc",
}
WITHOUT_NUMBA = {("macOS 13 on Intel", "3.14"), ("Windows on ARM", "3.11")}


class Unfit(Exception):
    pass


def uv(*words: str, folder: Path | str, given: str = "") -> str:
    done = subprocess.run(
        [find_uv_bin(), "--quiet", *words],
        cwd=folder,
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0"},
        input=given,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise Unfit(done.stderr.strip())
    return done.stdout


def check(system: str, python: str, requirements: str, is_locked: bool) -> str:
    """The versions that matter most."""
    command = ["pip", "compile", "-", "--no-header", "--no-annotate", "--python", sys.executable]
    command += ["--python-platform", SYSTEMS[system], "--python-version", python]
    # Outside the checkout, where its [tool.uv] does not count.
    with tempfile.TemporaryDirectory() as folder:
        # An installer first chooses as if it could build, and only then misses the compiler.
        chosen = requirements if is_locked else uv(*command, folder=folder, given=requirements)
        chosen = uv(*command, "--no-deps", "--only-binary=:all:", folder=folder, given=chosen)
    versions = dict(line.split("==") for line in chosen.split())
    if ("numba" not in versions) != ((system, python) in WITHOUT_NUMBA):
        raise Unfit(f"Numba is {versions.get('numba', 'missing')}, against docs/platforms.md.")
    return f"PySide6 {versions['pyside6-essentials']}, Numba {versions.get('numba', 'none')}"


def main() -> int:
    export = ("export", "--no-hashes", "--no-emit-project")
    declared = PROJECT["dependencies"]
    ways = {"uv run": uv(*export, folder=ROOT), "installed": "\n".join(declared)}
    with ThreadPoolExecutor(4) as pool:
        checks = {
            f"{system}, Python {python}, {way}": pool.submit(
                check, system, python, ways[way], way == "uv run"
            )
            for system, python, way in product(SYSTEMS, PYTHONS, ways)
        }
    for case, outcome in checks.items():
        if outcome.exception() or "--verbose" in sys.argv:
            print(f"{case}: {outcome.exception() or outcome.result()}")
    passed = sum(not outcome.exception() for outcome in checks.values())
    print(f"{passed} of {len(checks)} ways to install need no compiler.")
    return int(passed < len(checks))


if __name__ == "__main__":
    sys.exit(main())
