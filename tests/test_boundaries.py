"""The bundled games are plugins like any stranger's."""

import ast
import re
from pathlib import Path

import cardtable.api
import cardtable.compiled
import cardtable_classics

ROOT = Path(__file__).parents[1]


def imports(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_games_import_only_the_public_api_and_no_qt():
    files = [file for file in (ROOT / "plugins").rglob("*.py") if "tests" not in file.parts]
    used = {name for file in files for name in imports(file)}
    from_host = {name for name in used if name.split(".")[0] in ("cardtable", "PySide6")}
    assert "cardtable.api.Patience" in from_host
    assert from_host - {"cardtable.api"} <= {
        f"{module.__name__}.{name}"
        for module in (cardtable.api, cardtable.compiled)
        for name in module.__all__
    }


def test_the_host_names_no_game():
    ids = ["tripeaks", "tower", "corona", "kolmonen"]
    ids += [game.id for game in cardtable_classics.cardtable_games()]
    names = re.compile(rf"\b({'|'.join(ids)})\b", re.IGNORECASE)
    files = (ROOT / "cardtable").rglob("*.py")
    found = {(file.name, name) for file in files for name in names.findall(file.read_text("utf-8"))}
    # In fc-solve's moves that is the word for a cell.
    assert found == {("solver_output.py", "freecell")}
