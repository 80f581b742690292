import sys

import pytest

from cardtable.plugins import catalog, origins


@pytest.fixture(autouse=True)
def own_imports(tmp_path, monkeypatch):
    """A test's plugins leave this process with it, and nothing is asked of the network."""
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(catalog, "_imported", {})
    before = set(sys.modules)
    yield
    origins.added_paths.clear()
    for name in set(sys.modules) - before:
        if str(getattr(sys.modules[name], "__file__", "")).startswith(str(tmp_path)):
            del sys.modules[name]


@pytest.fixture
def site(tmp_path):
    """A folder of packages beside the app."""
    folder = tmp_path / "site"
    folder.mkdir()
    sys.path.append(str(folder))
    return folder
