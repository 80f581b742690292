import os
import sys

import pytest

from cardtable.isolation.guard import watchdog
from cardtable.plugin_loading import editions, origins
from cardtable.plugins.discovery.store import offered_packs
from tests.plugins.index import Index


@pytest.fixture(autouse=True)
def own_imports(tmp_path, monkeypatch):
    """A test's plugins leave this process with it, and nothing is asked of the network."""
    monkeypatch.setenv("UV_OFFLINE", "1")
    # The pack's own tests put it on the path, where a player's app does not have it.
    packs = {str(pack.folder) for pack in offered_packs()}
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry not in packs])
    monkeypatch.setattr(editions, "_imported", {})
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


@pytest.fixture
def impatient(monkeypatch, request):
    """Limits that a test can wait for. A low limit of one kind would hide another `cause`."""
    cause = request.getfixturevalue("cause") if "cause" in request.fixturenames else "finish"
    times = {"rule": 0.3, "search": 0.5} if "finish" in cause else {}
    limits = watchdog.Limits(megabytes=200) if "MB" in cause else watchdog.Limits(**times)
    monkeypatch.setattr(watchdog, "LIMITS", limits)


@pytest.fixture
def index(own_imports, tmp_path, monkeypatch):
    """The only package index that uv knows."""
    for name in [name for name in os.environ if name.startswith("UV_")]:
        monkeypatch.delenv(name)
    with Index(tmp_path / "index") as index:
        monkeypatch.setenv("UV_DEFAULT_INDEX", index.url)
        monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "uv"))
        monkeypatch.setenv("XDG_CONFIG_DIRS", str(tmp_path / "system"))
        monkeypatch.setenv("APPDATA", str(tmp_path / "xdg" / "config"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield index
