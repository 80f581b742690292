"""These paths lead to the help pages and the translations."""

from pathlib import Path

HELP = Path(__file__).parent / "help"
TRANSLATIONS = Path(__file__).parent / "translations"
