import os
import time

import pytest

from cardtable.support.cache import Cache
from cardtable.support.folders import cache_folder


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:-1] + b"!"])
def test_a_damaged_entry_is_missing_until_it_is_put_again(damage):
    cache, key = Cache("things", most=2), ("Å\n", 1.5)
    assert cache.put({key: b"two\nlines"})
    (path,) = (cache_folder() / "things").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cache.get(key) is None
    assert cache.put({key: b"two\nlines"}) and cache.get(key) == b"two\nlines"


def test_a_key_never_gets_the_data_of_another_that_shares_its_file():
    cache = Cache("things", most=2)
    cache.put({"one": b"1"})
    cache._path("one").rename(cache._path("two"))
    assert cache.get("two") is None


def test_a_folder_that_cannot_be_written_is_reported(tmp_path):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file", most=2)
    assert (cache.put({1: b"1"}), cache.get(1)) == (False, None)


def test_the_least_used_and_the_expired_go_and_nothing_else(tmp_path):
    busy, other, old = (Cache(tmp_path, 8, f"{name}-*.kernel") for name in ("busy", "other", "old"))
    other.put({0: b"code"})
    old.put({0: b"code"})
    (tmp_path / "notes.txt").touch()
    for path in (old._path(0), tmp_path / "notes.txt"):
        os.utime(path, (0, 0))
    for version in range(20):
        busy.put({version: b"code"})
        used = time.time() - 100 + version
        os.utime(busy._path(version), (used, used))
        assert busy.get(0)
    assert [version for version in range(20) if busy.get(version)] == [0, *range(13, 20)]
    assert other.get(0) and not old.get(0) and (tmp_path / "notes.txt").exists()
