"""Prints a line of JSON for each installed deck that draws correctly.

It runs as a process of its own, since the first check of a dozen decks takes seconds.
"""

import json

from PySide6.QtGui import QGuiApplication

from cardtable.ui.art.decks import installed_choices

if __name__ == "__main__":
    application = QGuiApplication(["deck_check", "-platform", "offscreen"])
    for choice in installed_choices():
        print(json.dumps(choice), flush=True)
