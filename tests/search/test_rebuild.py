"""The script that rebuilds the shipped weights and networks."""

import subprocess
import sys
from pathlib import Path

import pytest

from cardtable.search.patience.compiled.evaluation.weights import FAMILIES
from cardtable.search.patience.compiled.network.families import NETWORKS

pytestmark = pytest.mark.xdist_group("compiled")
SCRIPT = Path(__file__).parents[2] / "benchmarks" / "rebuild.py"


def rebuild(*words):
    command = [sys.executable, SCRIPT, *words, "--work", "0.0004"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_seed_gives_the_same_files_and_one_for_each_that_ships(tmp_path):
    rebuild("build", tmp_path / "first")
    rebuild("build", tmp_path / "second")
    rebuild("build", tmp_path / "other", "--seed", "2", "--only", "pairs.json")
    first = contents(tmp_path / "first")
    assert first.keys() == contents(FAMILIES).keys() | contents(NETWORKS).keys()
    assert first == contents(tmp_path / "second")
    assert first["pairs.json"] != contents(tmp_path / "other")["pairs.json"]
    table = rebuild("compare", tmp_path / "first")
    assert all(f"| `{name}` |" in table for name in first)
