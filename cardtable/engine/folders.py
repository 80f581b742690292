"""Where the player's data lives."""

from pathlib import Path

import appdirs


def data_folder() -> Path:
    return Path(appdirs.user_data_dir("cardtable", appauthor=False))


def config_folder() -> Path:
    return Path(appdirs.user_config_dir("cardtable", appauthor=False))


def cache_folder() -> Path:
    return Path(appdirs.user_cache_dir("cardtable", appauthor=False))
