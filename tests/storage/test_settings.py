import subprocess
import sys

import pytest

from cardtable.storage.settings import Settings


def stored(data):
    path = Settings(pytest.fail).path
    path.parent.mkdir(parents=True)
    path.write_bytes(data)
    return path


def test_values_are_written_at_once_and_keep_their_type():
    settings = Settings(pytest.fail)
    for key, value in {"size": (3, 4), "sound": 1, "name": "Åsa", "speed": 2}.items():
        settings.set(key, value)
    later = Settings(pytest.fail)
    assert (later.get("size", []), later.get("name", None)) == ([3, 4], "Åsa")
    assert (later.get("sound", False), later.get("name", 5), later.get("no", 6)) == (False, 5, 6)
    assert later.get("speed", 1.0) == 2.0


def test_a_value_changed_in_place_is_written_when_it_is_set():
    settings = Settings(pytest.fail)
    settings.set("recent", ["a"])
    recent = settings.get("recent", [])
    recent.append("b")
    settings.set("recent", recent)
    assert Settings(pytest.fail).get("recent", []) == ["a", "b"]


def test_two_windows_keep_each_others_changes():
    one, other = Settings(pytest.fail), Settings(pytest.fail)
    one.set("theme", "felt")
    other.set("theme", "wood")
    other.set("deck", "large")
    one.set("sound", True)
    later = Settings(pytest.fail)
    assert [later.get(key, None) for key in ("theme", "deck", "sound")] == ["wood", "large", True]


def test_a_lock_holds_for_as_long_as_its_window_lives(told, monkeypatch):
    monkeypatch.setattr("cardtable.storage.settings._LOCK_SECONDS", 0.01)
    path = stored(b'{"format": 1, "settings": {}}')
    script = "import filelock, sys\nwith filelock.FileLock(sys.argv[1]): input('held\\n')"
    command = [sys.executable, "-c", script, path.with_suffix(".lock")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        settings = Settings(told.append)
        settings.set("a", 1)
        settings.set("b", 2)
        assert b'"a"' not in path.read_bytes()
        assert len(told) == 1 and "locked" in told[0]
        other.kill()
    settings.saving.retry()
    assert [Settings(pytest.fail).get(key, 0) for key in "ab"] == [1, 2]


@pytest.mark.parametrize("junk", [b"", b'{"format": 1, "sett', b"[]", b"[" * 9999, b"\xff\0\0"])
def test_a_damaged_file_is_set_aside(junk, told):
    path = stored(junk)
    Settings(told.append).set("a", 1)
    (kept,) = path.parent.glob("*damaged*")
    assert (kept.read_bytes(), Settings(pytest.fail).get("a", 0)) == (junk, 1)
    assert len(told) == 1 and str(kept) in told[0]


def test_a_newer_releases_file_is_left_untouched(told):
    path = stored(b'{"format": 2, "a": 1}')
    settings = Settings(told.append)
    settings.set("a", 2)
    assert (settings.get("a", 0), path.read_bytes(), len(told)) == (2, b'{"format": 2, "a": 1}', 1)


def test_a_full_disk_keeps_the_old_file_and_the_new_values(told, full_disk):
    settings = Settings(told.append)
    settings.set("a", 1)
    with full_disk():
        settings.set("a", 2)
        settings.set("b", 3)
    assert (settings.get("a", 0), Settings(pytest.fail).get("a", 0), len(told)) == (2, 1, 1)
    settings.set("c", 4)
    assert [Settings(pytest.fail).get(key, 0) for key in "abc"] == [2, 3, 4]
    assert {path.suffix for path in settings.path.parent.iterdir()} <= {".json", ".lock"}
