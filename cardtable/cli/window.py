"""Opens the window, or says what the system lacks for it."""

import ctypes
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from cardtable.cli.console import complain

if TYPE_CHECKING:
    from cardtable.engine.game.session import Session
    from cardtable.ui.window.main_window import MainWindow

# The libraries that Qt loads on Linux, and Debian's package for each.
_FOR_EVERY_DISPLAY = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libzstd.so.1": "libzstd1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_WAYLAND = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}
_FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
DEBIAN_PACKAGES = _FOR_EVERY_DISPLAY | _FOR_WAYLAND | _FOR_X11


def open_window(
    start: Callable[["MainWindow"], None] | None = None, first: "Session | None" = None
) -> int:
    """Run the window. `start` opens a game in it, and `first` is that session, if known."""
    try:
        # Qt is slow to import, and fails here if a system library is missing.
        from cardtable.ui.app import run
    except ImportError as error:
        _give_up(str(error))
    return run(start, first, _give_up)


def open_from_desktop(file: str) -> int:
    """Open a double-clicked record. The window reports a bad one, since nobody sees stderr."""

    def start(window: "MainWindow") -> None:
        window.parts.import_export.open_file(Path(file))
        if window.parts.client is None:
            window.parts.open_last()

    return open_window(start)


def _give_up(said: str) -> NoReturn:
    complain(f"the window cannot open. {_diagnosis(said)}")
    os._exit(1)


def _diagnosis(said: str) -> str:
    if sys.platform == "linux":
        needed = _FOR_EVERY_DISPLAY | (_FOR_WAYLAND if _wants_wayland() else _FOR_X11)
        missing = [library for library in needed if not _loads(library)]
        if missing:
            return (
                f"Qt needs system libraries that are missing: {', '.join(missing)}.\n"
                "On Debian or Ubuntu, run:\n"
                f"  sudo apt install {' '.join(DEBIAN_PACKAGES[name] for name in missing)}"
            )
        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            return "There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set."
        if "Failed to create wl_display" in said:
            return f"The display {os.environ.get('WAYLAND_DISPLAY', '')!r} does not answer."
        # Qt goes on to blame a library for this, though all of them are there.
        if "could not connect to display" in said:
            return f"The display {os.environ.get('DISPLAY', '')!r} does not answer."
    return f"Qt says:\n{said}"


def _wants_wayland() -> bool:
    """Return whether Qt tries Wayland before X11."""
    if named := os.environ.get("QT_QPA_PLATFORM"):
        return named.startswith("wayland")
    return "WAYLAND_DISPLAY" in os.environ or os.environ.get("XDG_SESSION_TYPE") == "wayland"


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
