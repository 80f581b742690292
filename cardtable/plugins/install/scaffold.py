"""Writes a new plugin project that works as it stands."""

import importlib.util
import re
import shutil
from pathlib import Path
from string import Template

from cardtable.plugin_loading.declarations import ID_RULE, is_slug
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.discovery.store import offered_packs
from cardtable.support.errors import InputError, excerpt

_TEMPLATES = Path(__file__).parent / "template"
_FILES = {
    "pyproject.toml": "pyproject.toml.in",
    "README.md": "README.md.in",
    ".gitignore": "gitignore.in",
    "$module/__init__.py": "game.py.in",
    "$module/rules.md": "rules.md.in",
    "tests/test_$module.py": "tests.py.in",
}


def scaffold(name: str, parent: Path, catalog: Catalog) -> Path:
    if not is_slug(name):
        raise InputError(f"A game's id is {ID_RULE}, not {excerpt(name)}.")
    words = re.split(r"[-_]", name)
    fields = {
        "id": name,
        "title": " ".join(words).title(),
        "package": "-".join(["cardtable", *words]),
        "module": "_".join(["cardtable", *words]),
        # The ending keeps the class apart from Python's names and those that it imports.
        "class_name": re.sub(r"^(?=\d)", "The", "".join(map(str.capitalize, words))) + "Game",
    }
    _check_free(fields, catalog)
    folder = parent / name
    try:
        if folder.exists() and any(folder.iterdir()):
            raise InputError(f"{folder} already exists, and is not empty.")
        folder.mkdir(parents=True, exist_ok=True)
        try:
            _write(folder, fields)
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    return folder


def _check_free(fields: dict[str, str], catalog: Catalog) -> None:
    """Refuse a name that the app itself uses, since that plugin could never be installed."""
    bundled = [plugin for plugin in catalog.plugins() if plugin.kind == "bundled"]
    is_a_strangers = any(fields["package"] == plugin.name for plugin in catalog.plugins())
    if (
        any(game.id == fields["id"] for plugin in bundled for game in plugin.games)
        or any(pack.plugin == fields["package"] for pack in offered_packs())
        or (not is_a_strangers and importlib.util.find_spec(fields["module"]))
    ):
        raise InputError(f"Card Table itself uses the name {fields['id']}. Choose another.")


def _write(folder: Path, fields: dict[str, str]) -> None:
    for target, template in _FILES.items():
        path = folder / Template(target).substitute(fields)
        path.parent.mkdir(exist_ok=True)
        text = (_TEMPLATES / template).read_text(encoding="utf-8")
        path.write_text(Template(text).substitute(fields), encoding="utf-8")
