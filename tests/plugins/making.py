"""Plugins made on the spot, in each form that can be installed."""

import shutil
import subprocess
import time
import zipfile

from cardtable.plugins.discovery.store import plugins_folder
from cardtable.support.folders import cache_folder

GAME = """
from cardtable.api import *

class Tiny(Patience):
    id = {id!r}
    title = {title!r}
    help = "Clear the columns."

    def blocks(self):
        return [Columns([2] * 4, y=1), Stock(), Waste(x=1, build=Build("either"), dealt=1)]

@hookimpl
def cardtable_games():
    return [Tiny]
"""


def game_code(game_id="tiny", title="Tiny", before="", after=""):
    return f"{before}\n{GAME.format(id=game_id, title=title)}\n{after}\n"


def one_file(folder, name="tiny", **code):
    path = folder / f"{name}.py"
    path.write_text(game_code(**({"game_id": name} | code)))
    return path


def package_files(name, code, version="1.0", requires=(), plugin=True, tag="py3-none-any"):
    module = name.replace("-", "_")
    info = f"{module}-{version}.dist-info"
    headers = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    files = {
        f"{module}/__init__.py": code,
        f"{info}/METADATA": "\n".join(headers + [f"Requires-Dist: {r}" for r in requires]) + "\n",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    if plugin:
        files[f"{info}/entry_points.txt"] = f"[cardtable]\n{module} = {module}\n"
    return files | {f"{info}/RECORD": "".join(f"{path},,\n" for path in files)}


def wheel(folder, name, code, version="1.0", **more):
    path = folder / f"{name.replace('-', '_')}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        for member, text in package_files(name, code, version, **more).items():
            archive.writestr(member, text)
    return path


def put_beside(site, name, code):
    """As pip would. Returns the file of its code."""
    for member, text in package_files(name, code).items():
        (site / member).parent.mkdir(exist_ok=True)
        (site / member).write_text(text)
    return site / name.replace("-", "_") / "__init__.py"


def commit_all(folder):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for words in (["init", "-q"], ["add", "-A"], [*author, "commit", "-qm", "Save"]):
        subprocess.run(["git", *words], cwd=folder, check=True, capture_output=True)


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def stored_files():
    files = [path for path in plugins_folder().rglob("*") if path.is_file()]
    return {path: path.read_bytes() for path in files if "__pycache__" not in path.parts}


def age_library(name):
    """Leave an installed library as an upgrade of Python leaves a compiled one."""
    (code,) = plugins_folder().rglob(f"{name}/__init__.py")
    code.rename(code.parent.with_name(f"{name}.cpython-39-x86_64-linux-gnu.so"))
    shutil.rmtree(code.parent)
    (info,) = plugins_folder().rglob(f"{name}-*.dist-info/WHEEL")
    edit(info, "py3-none-any", "cp39-cp39-linux_x86_64")
    # A new Python finds nothing of use in the cache.
    for cache in cache_folder().glob("plugins-*"):
        cache.unlink()


def hang_after_writing(marker):
    """Code that says which process it is in, and then never returns."""
    return (
        f"import os, pathlib, time\ndraft = pathlib.Path({str(marker)!r} + '.part')\n"
        f"draft.write_text(str(os.getpid()))\ndraft.rename({str(marker)!r})\ntime.sleep(600)"
    )


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


ON_SECOND_DRAW = """
import ctypes, itertools, os, sys, time

def spin():
    while True:
        pass

def eat():
    held = []
    while True:
        held.append(b"x" * 5_000_000)
        time.sleep(0.002)

def {method}(self, state, *rest):
    table = getattr(state, "state", state)
    if len(table["waste"]) == 2 {when}:
        return {fault}
    return Patience.{method}(self, state, *rest)

Tiny.{method} = {method}
"""


PLAIN_SEARCH_ONLY = """
from cardtable.api import OwnBlock, Place

class Shelf(OwnBlock):
    def places(self):
        return [Place("shelf", 9, 0)]

Tiny.amend_blocks = lambda self, blocks: [*blocks, Shelf()]
"""


def faulty_code(method, fault, when="", **code):
    """A game that is sound until its waste has two cards."""
    after = ON_SECOND_DRAW.format(method=method, fault=fault, when=when)
    # The compiled search would never call these.
    plain = PLAIN_SEARCH_ONLY if method in ("value", "key", "branches") else ""
    return game_code(after=plain + after, **code)


GUESSING_READER = """
from cardtable.api import Card, Reading

def cardtable_read_deal(text, game):
    return [Reading([Card(word) for word in text.split()[::-1]], "last card first")]
"""
