import sys

import pytest

from cardtable.plugins import editions, origins
from cardtable.plugins.guard import watchdog
from cardtable.plugins.packs import offered_packs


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
