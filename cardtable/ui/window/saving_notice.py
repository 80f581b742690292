"""Shows an alert while saving fails, and asks before quitting would lose anything."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from cardtable.api import tr
from cardtable.ui.services import SavingWatch
from cardtable.ui.window.alerts import AlertBar

GOOD_NEWS_MS = 4000

_Role = QMessageBox.ButtonRole


class SavingNotice(QObject):
    def __init__(
        self,
        watch: SavingWatch,
        window: QWidget,
        alerts: AlertBar,
        save_record: Callable[[], object],
    ) -> None:
        super().__init__(window)
        self._watch = watch
        self._window = window
        self._alerts = alerts
        self._save_record = save_record
        self._accepts_loss = False
        self._good_news = QTimer(self, singleShot=True, interval=GOOD_NEWS_MS)
        self._good_news.timeout.connect(self._end_good_news)
        watch.changed.connect(self._show)
        if watch.message:
            self._show()

    def _show(self) -> None:
        if message := self._watch.message:
            self._good_news.stop()
            self._alerts.show_status(message)
            # The filter sends every event through Python, so it is on only while saving fails.
            self._window.installEventFilter(self)
        else:
            self._good_news.start()
            self._alerts.show_status(tr("Saving works again, and all is saved."), is_good=True)
            self._window.removeEventFilter(self)

    def _end_good_news(self) -> None:
        self._alerts.show_status("")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and self._would_lose():
            event.ignore()
            self._ask()
            return True
        return False

    def _would_lose(self) -> bool:
        # A window that is only being replaced, as for another language, loses nothing.
        ends_the_app = self._window.isVisible() and QApplication.quitOnLastWindowClosed()
        if self._accepts_loss or not ends_the_app:
            return False
        self._watch.retry()
        return self._watch.is_at_risk

    def _ask(self) -> None:
        box = QMessageBox(QMessageBox.Icon.Warning, "Card Table", "", parent=self._window)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"{tr('Quit, and lose what is not saved?')}\n\n{self._watch.message}")
        record = box.addButton(tr("Save record…"), _Role.ActionRole)
        lose = box.addButton(tr("Quit anyway"), _Role.DestructiveRole)
        box.setDefaultButton(box.addButton(tr("Cancel"), _Role.RejectRole))
        # The connections are queued, so that the question closes first.
        record.clicked.connect(self._save_elsewhere, Qt.ConnectionType.QueuedConnection)
        lose.clicked.connect(self._quit, Qt.ConnectionType.QueuedConnection)
        box.open()

    def _save_elsewhere(self) -> None:
        self._save_record()

    def _quit(self) -> None:
        self._accepts_loss = True
        self._window.close()
