"""The bytecode that a launch keeps."""

import builtins
import dataclasses
import subprocess
import sys

import pytest

from cardtable.cli.code_cache import importing_quickly
from cardtable.support.folders import cache_folder


def launch(*fields):
    with importing_quickly("test"):
        return dataclasses.make_dataclass("Made", fields, frozen=True)


def test_code_is_compiled_once_and_a_changed_class_gets_its_own(monkeypatch):
    first = launch("a")
    with monkeypatch.context() as patch:
        patch.setattr(builtins, "compile", lambda *_: pytest.fail("it was compiled again"))
        again = launch("a")
    assert again(1) == again(1) != first(1)
    assert launch("a", "b")(1, 2).b == 2
    assert "exec" not in vars(dataclasses) and compile.__module__ == "builtins"


@pytest.mark.parametrize("kept", [0, 4, 200])
def test_a_damaged_file_is_written_anew(kept):
    launch("a")
    (file,) = cache_folder().iterdir()
    file.write_bytes(file.read_bytes()[:kept])
    assert launch("a")(7).a == 7
    assert file.stat().st_size > 200


def test_pyside_still_explains_a_wrong_call():
    script = """
from cardtable.cli.code_cache import importing_quickly
with importing_quickly("test"):
    from PySide6.QtCore import QRectF
QRectF().adjusted(0, 0, 0, "far")
"""
    errors = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "TypeError" in errors
    assert "Supported signatures" in errors and "float" in errors.split("Supported")[1]
