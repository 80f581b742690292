"""A screen reader's side of AT-SPI. Run by the system's Python, which has pyatspi.

Starts the command given, presses the keys in KEYS, and prints what it could read and hear.
"""

import json
import os
import subprocess
import sys
import time

import pyatspi
from gi.repository import GLib

heard, focused = [], []


def wait_for(find):
    deadline = time.monotonic() + 120
    while not (found := find()):
        if time.monotonic() > deadline:
            sys.exit(f"waited in vain, having heard {heard}")
        GLib.MainContext.default().iteration(False) or time.sleep(0.02)
    return found


def find_table():
    for application in pyatspi.Registry.getDesktop(0):
        application.clearCache()
        table = pyatspi.findDescendant(application, lambda node: node.name == "Table")
        if table and table.childCount > 3:
            return table
    return None


def read(table):
    table.clearCache()
    piles = [pile for pile in table if pile.getRole() == pyatspi.ROLE_LIST]
    return {pile.name: [card.name for card in pile] for pile in piles}


def note_focus(event):
    if event.detail1:
        focused.append(event.source.name)


def main():
    listen = pyatspi.Registry.registerEventListener
    listen(lambda event: heard.append(event.any_data), "object:announcement")
    listen(note_focus, "object:state-changed:focused")
    app = subprocess.Popen(sys.argv[1:])
    try:
        table = wait_for(find_table)
        search = ["search", "--sync", "--onlyvisible", "--name", "Card Table"]
        subprocess.run(["xdotool", *search, "windowfocus", "--sync"], check=True)
        opening = read(table)
        for key, awaited in json.loads(os.environ["KEYS"]):
            subprocess.run(["xdotool", "key", key], check=True)
            wait_for(lambda text=awaited: any(text in said for said in heard + focused))
        print(json.dumps({"opening": opening, "end": read(table), "heard": heard}))
    finally:
        app.kill()


main()
