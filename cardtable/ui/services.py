"""What the window's parts share, and what outlives a window."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QTranslator, Signal
from PySide6.QtWidgets import QApplication

from cardtable.api import Card, Game
from cardtable.engine.language import LANGUAGES, speak
from cardtable.engine.session import Session
from cardtable.storage.settings import Settings
from cardtable.storage.store import Store
from cardtable.ui.preferences import Preferences
from cardtable.ui.saving_watch import SavingWatch
from cardtable.worker.fence import FencedCatalog

if TYPE_CHECKING:
    from cardtable.ui.look import Look


class Host(QObject):
    troubled = Signal()
    """There is something new in `troubles`."""

    def __init__(self) -> None:
        super().__init__()
        self.troubles: list[str] = []
        self._qt_translator: QTranslator | None = None
        self.saving = SavingWatch(self)
        speak(system_language())
        self.preferences = Preferences(Settings(self.report, self.saving.watch), self)
        self.apply_language()
        self.store = Store(self.report, self.saving.watch)
        self.catalog = FencedCatalog(probe=False)

    @cached_property
    def look(self) -> "Look":
        from cardtable.ui.look import Look  # Not before the cards are in sight.

        return Look(self.preferences, self)

    def report(self, trouble: str) -> None:
        self.troubles.append(trouble)
        self.troubled.emit()

    @property
    def last_game(self) -> str | None:
        """If its plugin is gone there is none, and its save waits for the plugin's return."""
        ids = map(str, self.preferences.recent_games[:1])
        return next(filter(self.catalog.offers, ids), None)

    def last_session(self) -> Session | None:
        """Not of a stranger's game, since only a whole window can tell of its faults."""
        game_id = self.last_game
        if game_id is None or self.catalog.may_be_strange(game_id):
            return None
        return self.store.load(game_id, self.catalog.load)

    def read_deal(self, text: str, game: Game) -> tuple[Card, ...]:
        from cardtable.plugins.readers import read_deal

        return read_deal(text, game, self.catalog, self.report)

    def apply_language(self) -> None:
        chosen = self.preferences.language
        language = chosen if chosen in LANGUAGES else system_language()
        speak(language)
        system = QLocale.system()
        QLocale.setDefault(system if system.name().startswith(language) else QLocale(language))
        if self._qt_translator:
            QApplication.removeTranslator(self._qt_translator)
            self._qt_translator = None
        if language != "en":
            self._qt_translator = QTranslator(self)
            folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
            if self._qt_translator.load(f"qtbase_{language}", folder):
                QApplication.installTranslator(self._qt_translator)


def system_language() -> str:
    preferred = (tag.partition("-")[0] for tag in QLocale.system().uiLanguages())
    return next((language for language in preferred if language in LANGUAGES), "en")
