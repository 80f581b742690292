"""Shows a hint's plan step by step, on a table of its own that lies over the real one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsView

from cardtable.api import State, tr
from cardtable.engine.table.updates import PlanStep
from cardtable.ui.look import Look
from cardtable.ui.table.items.lettering import font
from cardtable.ui.table.scene import Frame
from cardtable.ui.table.view import TableView

_WHEEL_NOTCH = 120


class PlanView(QGraphicsView):
    """The cards that the plan has moved are ghosts. Nothing here reaches the game."""

    said = Signal(str)
    finished = Signal()

    def __init__(self, look: Look, view: TableView, steps: Sequence[PlanStep]) -> None:
        super().__init__(view)
        self.steps, self.at, self._turned = steps, 0, 0
        real, scene = view.table, look.new_scene(self)
        self.table, self._start, self._seating = scene, real.state, real.seating
        scene.sprites, scene.button_band, scene.foot = real.sprites, real.button_band, real.foot
        scene.state, scene.seating, scene.can_redeal = real.state, real.seating, real.can_redeal
        scene.set_size(real.sceneRect().size(), real.sprites.ratio)
        scene.lay_out(real.state, real.seating, dealt=False)
        scene.caught_up.connect(self._mark)
        self.setScene(scene)
        self.setAccessibleName(tr("Plan"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setInteractive(False)

    def step(self, by: int) -> None:
        at = max(0, min(len(self.steps), self.at + by))
        frame = Frame(self._position(at))
        if at == self.at + 1:
            step = self.steps[self.at]
            lifted = [(step.source, position) for position in step.lifted]
            frame = Frame(step.position, pile=step.target, lifted=lifted)
        dealt = Counter(step.source for step in self.steps[:at])
        left = {stock: deals - dealt[stock] for stock, deals in self._seating.deals_left.items()}
        self.at = at
        self.table.present([frame], replace(self._seating, deals_left=left))
        self.said.emit(self._words())

    def confirm(self) -> None:
        """Go on to the next step, or from the last one back to the game."""
        if self.at < len(self.steps):
            self.step(1)
        else:
            self.finished.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # A click too many must not close the plan, or the next one would play a real card.
        self.step(1 if event.button() == Qt.MouseButton.LeftButton else -1)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._turned -= event.angleDelta().y()
        if notches := int(self._turned / _WHEEL_NOTCH):
            self._turned = 0
            self.step(notches)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.table.set_size(QSizeF(self.viewport().size()), self.devicePixelRatioF())

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        """Frame the table, so that nobody takes it for the game."""
        painter.setPen(QPen(self.table.theme.accent, 3, Qt.PenStyle.DashLine))
        painter.drawRect(self.sceneRect().adjusted(1.5, 1.5, -1.5, -1.5))

    def _position(self, at: int) -> State:
        return self.steps[at - 1].position if at else self._start

    def _words(self) -> str:
        if not self.at:
            return tr("The plan starts here, with the cards as they lie now.")
        step, last = self.steps[self.at - 1], sum(step.moves for step in self.steps)
        made = sum(step.moves for step in self.steps[: self.at])
        number = f"{made - step.moves + 1}–{made}" if step.moves > 1 else made
        words = tr("Plan, {number} of {last}: {move}.", number=number, last=last, move=step.words)
        if step.unseen:
            return f"{words} {tr('What comes next depends on what turns up.')}"
        return f"{words} {tr('The plan ends here.')}" if made == last else words

    def _mark(self) -> None:
        """Make ghosts of the cards that have moved, and draw the way of the latest move."""
        if not self.at:
            return
        scene, step = self.table, self.steps[self.at - 1]
        for pile, items in scene.piles.items():
            stayed = list(self._start.piles.get(pile, ()))
            for position, item in enumerate(items):
                mark = "?" if (pile, position) in step.unseen else ""
                if item.card in stayed and not mark:
                    stayed.remove(item.card)
                elif item.card.face_up or mark:
                    paint = partial(self._paint_ghost, mark)
                    item.set_veil(scene.sprites.get(f"ghost {mark}", item.home.size(), paint))
        self._mark_way(step, self._position(self.at - 1))

    def _mark_way(self, step: PlanStep, before: State) -> None:
        scene, places = self.table, self.table.geometry.places
        if step.source not in places or step.target not in places:
            return
        was = scene.geometry.arrange(before, scene.seating.open_hand)
        start, now = was.extent(step.source, step.lifted or None), scene.arrangement
        come = range(len(before[step.target]), len(step.position[step.target]))
        end = now.extent(step.target, come) if come else now.rect(now.top(step.target))
        z = max((item.home_z for item in scene.piles[step.target]), default=0)
        scene.marks.glow(end, z + 0.5, scene.theme.accent)
        scene.marks.arrow(start.center(), end.center(), scene.theme.accent)

    def _paint_ghost(self, mark: str, painter: QPainter, rect: QRectF) -> None:
        """Let the felt seem to show through a card, and give it a dashed edge."""
        theme, line = self.table.theme, max(1.5, rect.width() / 45)
        radius, felt = self.table.sprites.deck.corner * rect.width(), QColor(theme.lit)
        felt.setAlpha(200 if mark else 88)
        painter.setBrush(felt)
        painter.drawRoundedRect(rect, radius, radius)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(theme.text, line, Qt.PenStyle.DashLine))
        inset = line / 2
        painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)
        painter.setFont(font(rect.width() * 0.55))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, mark)
