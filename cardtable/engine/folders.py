"""Where the player's data lives."""

import os
from collections.abc import Callable
from pathlib import Path

import appdirs


def data_folder() -> Path:
    return _folder(appdirs.user_data_dir, "XDG_DATA_HOME")


def config_folder() -> Path:
    return _folder(appdirs.user_config_dir, "XDG_CONFIG_HOME")


def cache_folder() -> Path:
    return _folder(appdirs.user_cache_dir, "XDG_CACHE_HOME")


def _folder(find: Callable[..., str], variable: str) -> Path:
    # An empty or relative value is to be ignored, but appdirs would use the current folder.
    if not Path(os.environ.get(variable, "")).is_absolute():
        os.environ.pop(variable, None)
    return Path(find("cardtable", appauthor=False))
