import sys

import psutil
import pytest

from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.errors import Cancelled
from cardtable.plugins.install.installer import Installer
from cardtable.plugins.install.uv_process import run_child
from tests.plugins.making import game_code, hang_after_writing, wait_for, wheel

START = "import subprocess, sys, time; subprocess.Popen([sys.executable, '-c', *sys.argv[1:]])"


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_cancel_ends_even_a_descendant_whose_parent_has_gone(tmp_path):
    marker = tmp_path / "pid"
    command = [sys.executable, "-c", f"{START}; time.sleep(600)", START, hang_after_writing(marker)]
    with pytest.raises(Cancelled):
        run_child(command, tmp_path, marker.exists, 60)
    wait_for(lambda: not is_running(int(marker.read_text())))


def test_uvs_cache_moves_with_the_home(tmp_path, private_home, monkeypatch):
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "elsewhere"))
    Installer(Catalog()).install(str(wheel(tmp_path, "tiny", game_code())))
    assert any((private_home / "cache" / "uv").iterdir())
    assert not (tmp_path / "elsewhere").exists()
