"""What each desktop expects of menus and keys. On a Mac, Qt's Ctrl is the ⌘ key."""

import re
import sys
from collections.abc import Sequence

from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

_Role, _Standard = QAction.MenuRole, QKeySequence.StandardKey

_ROLES = {"about": _Role.AboutRole, "settings": _Role.PreferencesRole, "quit": _Role.QuitRole}
# Refresh and HelpContents are left out: on a Mac, ⌘R restarts and ⌘? belongs to the menu bar.
_STANDARD_KEYS = {
    "new": _Standard.New,
    "copy": _Standard.Copy,
    "paste": _Standard.Paste,
    "save": _Standard.Save,
    "open": _Standard.Open,
    "quit": _Standard.Quit,
    "undo": _Standard.Undo,
    "redo": _Standard.Redo,
    "settings": _Standard.Preferences,
    "full_screen": _Standard.FullScreen,
}
_MAC_SPELLINGS = {
    r"Ctrl\+(?:S[hk]ift|Vaihto)\+": "⇧⌘",
    r"(?:S[hk]ift|Vaihto)\+": "⇧",
    r"Ctrl\+(?=\w\w)": "⌘-",
    r"Ctrl\+": "⌘",
    r"\bF11\b": "⌃⌘F",
}

_standard_keys = QKeySequence.keyBindings


def _is_mac() -> bool:
    return sys.platform == "darwin"


def role_of(command: str) -> QAction.MenuRole:
    """Return a command's menu role. Without one, macOS guesses from the text and may move it."""
    return _ROLES.get(command, _Role.NoRole)


def keys_of(command: str, everywhere: Sequence[str]) -> list[QKeySequence]:
    """Return a command's keys, with this desktop's standard ones. A menu shows the first."""
    keys = [QKeySequence(key) for key in everywhere]
    standard = _standard_keys(_STANDARD_KEYS.get(command, _Standard.UnknownKey))
    keys = [*standard, *keys] if _is_mac() else [*keys, *standard]
    # A key that is bound twice does nothing.
    return [key for place, key in enumerate(keys) if key not in keys[:place]]


def add_window_keys(window: QWidget) -> None:
    """Add the keys that close and minimise a window, which macOS leaves to the app."""
    if _is_mac():
        QShortcut(QKeySequence("Ctrl+W"), window).activated.connect(window.close)
        QShortcut(QKeySequence("Ctrl+M"), window).activated.connect(window.showMinimized)


def with_native_keys(page: str) -> str:
    """Rewrite the keys in a help page as this desktop spells them."""
    if _is_mac():
        for usual, on_a_mac in _MAC_SPELLINGS.items():
            page = re.sub(usual, on_a_mac, page)
    return page
