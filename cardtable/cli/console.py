"""The standard streams, which differ on Windows and may be missing there."""

import ctypes
import io
import os
import sys


def prepare_streams() -> None:
    """Make sure that both streams exist and can print any text."""
    # Windows writes redirected output in its legacy code page, which has no suit signs.
    is_legacy = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if is_legacy else None, errors="backslashreplace")


def complain(message: str) -> None:
    """Print an error, and show it in a message box if Windows gave the app no console."""
    print(f"cardtable: {message}", file=sys.stderr, flush=True)
    if sys.platform == "win32" and sys.__stderr__ is None:
        error_icon = 0x10
        ctypes.windll.user32.MessageBoxW(None, message, "Card Table", error_icon)
