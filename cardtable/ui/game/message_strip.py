"""The line under the table."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QWidget

from cardtable.ui.widgets import plain_label

_MARGIN, _SPACING, _MOST_LINES = 12, 14, 5


class MessageStrip(QFrame):
    """Shows the message. It grows only if text would be cut off, so that the cards stay still."""

    def __init__(self, *others: QWidget) -> None:
        super().__init__()
        self.setObjectName("bar")
        self.message = plain_label(wrap=True)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.deal = plain_label(muted=True)
        self._others = others
        line = QHBoxLayout(self)
        line.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        line.setSpacing(_SPACING)
        line.addWidget(self.message, 1)
        for widget in (*others, self.deal):
            line.addWidget(widget)
        self._fit()

    def show_message(self, text: str) -> None:
        self.message.setText(text)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        line = self.fontMetrics().height()
        usual = max(38, 2 * line + 6)
        taken = sum(other.sizeHint().width() + _SPACING for other in self._others)
        room = self.width() - 2 * _MARGIN - taken
        beside_deal = room - self.deal.sizeHint().width() - _SPACING
        self.deal.setVisible(self.message.heightForWidth(beside_deal) <= usual)
        needed = min(self.message.heightForWidth(room), _MOST_LINES * line + 6)
        self.setFixedHeight(max(usual, needed if self.isVisible() else 0))
