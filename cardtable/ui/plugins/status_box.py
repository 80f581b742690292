"""The box in which the dialog asks, shows progress and tells how it went."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QProgressBar, QVBoxLayout

from cardtable.api import tr
from cardtable.ui.plugins.parts import Details, Panel, Tone, button, label

_MAX_CHARACTERS = 360


class StatusBox(Panel):
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._on_yes: Callable[[], None] | None = None
        self.heading = label(bold=True)
        self.text = label()
        self.details = Details()
        self.editable = QCheckBox(tr("Use it in &place, to edit and reload"))
        self.bar = QProgressBar()
        self.bar.setRange(0, 0)
        self.bar.setAccessibleName(tr("Progress"))
        self.yes_button = button("", lambda: self._on_yes and self._on_yes())
        self.no_button = button("", self.dismissed.emit)
        row = QHBoxLayout()
        row.addWidget(self.editable)
        row.addWidget(self.bar, 1)
        row.addStretch()
        for widget in (self.details.copy_button, self.yes_button, self.no_button):
            row.addWidget(widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 10, 12, 10)
        column.addWidget(self.heading)
        column.addWidget(self.text)
        column.addWidget(self.details)
        column.addLayout(row)

    def ask(
        self, heading: str, text: str, yes: str, on_yes: Callable[[], None], editable: bool = False
    ) -> None:
        self._present("warning", heading, text, tr("Cancel"))
        self._on_yes = on_yes
        self.editable.setChecked(False)
        self.editable.setVisible(editable)
        self.yes_button.setText(yes)
        self.yes_button.show()
        self.yes_button.setFocus()

    def work(self, heading: str) -> None:
        self._present("plain", heading, tr("Starting…"), tr("Cancel"))
        self.bar.show()
        # Cancel gets no focus, or a second Enter would stop what the first began.
        self.setFocus()

    def tell(self, tone: Tone, heading: str, text: str, details: str = "") -> None:
        self._present(tone, heading, text, tr("OK"))
        self.details.present(details)
        self.no_button.setFocus()

    def _present(self, tone: Tone, heading: str, text: str, no: str) -> None:
        self.set_tone(tone)
        self.heading.setText(_clip(heading))
        self.text.setText(_clip(text))
        self.text.setVisible(bool(text))
        self.no_button.setText(no)
        self.details.present("")
        for widget in (self.editable, self.bar, self.yes_button):
            widget.hide()
        self.show()
        self.setAccessibleName(heading)
        self.setAccessibleDescription(text)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, f"{heading} {text}"))


def _clip(text: str) -> str:
    half = _MAX_CHARACTERS // 2
    return text if len(text) <= _MAX_CHARACTERS else f"{text[:half]}…{text[-half:]}"
