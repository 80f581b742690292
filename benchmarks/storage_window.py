"""The real window for `storage.py`: it reopens a game, reports what it shows, and is killed.

python benchmarks/storage_window.py launch|play GAME
"""

import json
import os
import random
import sys
import time
import zlib

from PySide6.QtCore import QTimer
from scratch import require_scratch_home

from cardtable.cli.window import open_window
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.ui.window.main_window import MainWindow


def report(window: MainWindow, event: str, session: Session) -> None:
    steps = [(step.move.text, step.follows) for step in session.steps]
    position = [session.id, session.cursor, len(steps), zlib.crc32(repr(steps).encode())]
    line = {"event": event, "position": position, "cpu": time.process_time()}
    print(json.dumps(line | {"troubles": not window.parts.alerts.isHidden()}), flush=True)


def show(window: MainWindow) -> None:
    window.repaint()
    assert window.parts.client
    report(window, "shown", window.parts.client.session)


def announce_saves(window: MainWindow, playing: QTimer) -> None:
    """Report each save too, since a kill between saving and showing reopens one move ahead."""
    store = window.services.store
    for name in ("save", "begin"):

        def announced(session: Session, *more, write=getattr(store, name), **named) -> None:  # noqa: B008
            if playing.isActive():
                report(window, "saving", session)
            write(session, *more, **named)

        setattr(store, name, announced)


def act(window: MainWindow) -> None:
    play, luck = window.parts.client, random.random()
    assert play
    if luck < 0.02 or not play.session.legal_moves:
        # People at every seat, so that no move waits for a search.
        window.parts.dealer.deal(play.session.game, [Player()] * len(play.session.players))
    elif luck < 0.03:
        play.restart()
    elif luck < 0.15:
        play.undo()
    elif luck < 0.25:
        play.redo()
    else:
        play.move(random.choice(play.session.legal_moves))
    show(window)


def start(window: MainWindow) -> None:
    task, game = sys.argv[1:]
    timer = QTimer(window, interval=0)
    # This comes first, since a table keeps the `save` that it was given.
    announce_saves(window, timer)
    window.parts.dealer.resume(game)
    QTimer.singleShot(0, window, lambda: show(window))
    if task == "play":
        timer.timeout.connect(lambda: act(window))
        QTimer.singleShot(0, window, timer.start)


if __name__ == "__main__":
    require_scratch_home()
    # Qt would print an error and go on, and `storage.py` would wait for ever.
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit(1))
    open_window(start)
