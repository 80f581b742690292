"""Still pictures of a table, for the gallery and the settings' preview."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter, QPixmap

from cardtable.api import Place, State
from cardtable.engine.visibility.seat_view import seen_position
from cardtable.ui.look import Look
from cardtable.ui.table.scene import Seating, TableScene
from cardtable.ui.table.sprites import painted


def table_picture(
    look: Look, state: State, places: Sequence[Place], size: QSizeF, ratio: float
) -> QPixmap:
    scene = TableScene(look.deck, look.theme)
    scene.set_size(size, ratio)
    scene.lay_out(seen_position(state, 1), Seating(places), dealt=False)

    def paint(painter: QPainter, rect: QRectF) -> None:
        scene.render(painter, rect, rect)

    picture = painted(size, ratio, paint)
    scene.deleteLater()
    return picture
