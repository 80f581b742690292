"""The window as it first appears: its size, its title, and a sketch of the table."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEventLoop, QPoint, QRect, QSize, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

from cardtable.api import Game, tr
from cardtable.engine.game.session import Session
from cardtable.engine.table.hot_seat import HotSeat
from cardtable.engine.table.referee import Referee
from cardtable.support.language import speaking_for
from cardtable.ui.services import Services
from cardtable.ui.table.sketch import Borders, Sketch

if TYPE_CHECKING:
    from cardtable.ui.table.view import TableView

_USUAL_SIZE = QSize(1180, 800)
_ROOM_FOR_FRAME = QSize(32, 88)
"""For the title bar, and for a panel that the desktop does not tell of."""
_SMALLEST = QSize(640, 480)
_WAIT_FOR_SCREEN_MILLISECONDS = 500


class WindowFrame(QMainWindow):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self.services = services
        self.name_after(None)
        self.setMinimumSize(_SMALLEST)
        stored = QByteArray.fromBase64(services.preferences.window_geometry.encode())
        if not self.restoreGeometry(stored):
            self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize() - _ROOM_FOR_FRAME))

    def name_after(self, game: Game | None) -> None:
        self.setWindowTitle(f"{tr(game.title)} – Card Table" if game else "Card Table")

    def sketch(self, session: Session) -> None:
        """Returns once its cards are on the screen. Keys and clicks wait for the real table."""
        try:
            with speaking_for(type(session.game)):
                referee, left_handed = Referee(session), self.services.preferences.left_handed
                hot_seat = HotSeat(referee, session.people or [1])
                seen = referee.update(hot_seat.seat, None, hot_seat.viewer, left_handed)
                self.name_after(session.game)
        except (Exception, SystemExit):
            return  # The real table will say what is wrong with the game.
        # Until the app has set its own palette, that tells the desktop's mode.
        is_dark, loop = self.palette().window().color().lightnessF() < 0.5, QEventLoop()
        deck, theme = self.services.preferences.deck_and_theme(is_dark)
        sketch = Sketch(seen, deck, theme, Borders.of(session.game.id))
        sketch.painted.connect(loop.quit)
        QTimer.singleShot(_WAIT_FOR_SCREEN_MILLISECONDS, loop, loop.quit)
        self.setCentralWidget(sketch)
        self.show()
        if sketch.arrangement is None:
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def show_new_parts(self) -> None:
        """At their true sizes at once, where Qt would wait for the event loop."""
        layout = self.layout()
        if self.isVisible() and layout:
            self.menuBar().show()
            self.centralWidget().show()
            layout.activate()

    def keep_for_sketch(self, game: Game, view: "TableView") -> None:
        felt, scene = QRect(view.mapTo(self, QPoint()), view.size()), view.table
        right, bottom = self.rect().right() - felt.right(), self.rect().bottom() - felt.bottom()
        buttons = round(felt.height() - scene.foot - scene.geometry.area.height())
        Borders(felt.top(), right, bottom, buttons).keep(game.id)
        scene.sprites.shelve()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.services.preferences.window_geometry = bytes(
            self.saveGeometry().toBase64().data()
        ).decode()
        super().closeEvent(event)
