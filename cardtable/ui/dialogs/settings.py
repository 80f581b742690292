"""The settings. Each takes effect as it is changed."""

import json
import sys
from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QProcess, QSizeF, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QHBoxLayout, QLabel, QWidget

from cardtable.api import Card, Place, State, tr
from cardtable.support.language import LANGUAGES
from cardtable.ui.art.decks import back_choices, deck_choices, is_installed_deck
from cardtable.ui.art.themes import theme_choices
from cardtable.ui.dialogs.base import Dialog, add_row, combo, pace_names
from cardtable.ui.pictures import table_picture
from cardtable.ui.services import Services

_PREVIEW = QSizeF(640, 170)
_PREVIEW_CARDS = ("#2C", "AS", "KH", "QC", "JD", "7C")


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, services: Services) -> None:
        super().__init__(parent, tr("Settings"))
        self._services = services
        self.fields: dict[str, QCheckBox | QComboBox] = {}
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setAccessibleName(tr("Preview"))
        self.body.addWidget(self.preview)
        columns, looks, play = QHBoxLayout(), QFormLayout(), QFormLayout()
        columns.setSpacing(24)
        self.body.addLayout(columns)
        columns.addLayout(looks, 1)
        columns.addLayout(play, 1)
        self._choice(looks, "theme", tr("Table"), theme_choices())
        self._choice(looks, "deck", tr("Deck"), deck_choices())
        self._choice(looks, "back", tr("Card back"), back_choices())
        self._switch(looks, "four_colour", tr("A colour for each suit"))
        self._choice(looks, "language", tr("Language"), {"": tr("As the system"), **LANGUAGES})
        speeds = {60: tr("Slow"), 100: tr("Normal"), 160: tr("Fast"), 260: tr("Very fast")}
        self._choice(play, "speed", tr("Animation"), speeds)
        self._choice(play, "pace", tr("Computers' pace"), pace_names())
        self._switch(play, "reduced_motion", tr("Reduce motion"))
        self._switch(play, "safe_moves", tr("Play safe moves automatically"))
        self._switch(play, "two_clicks", tr("Click a card, then where it goes"))
        self._switch(play, "left_handed", tr("Left-handed layout"))
        self._switch(looks, "dim_cards", tr("Dim the cards that cannot move"))
        self._switch(looks, "show_clock", tr("Show the clock"))
        self._switch(play, "sound", tr("Sounds"))
        services.look.changed.connect(self._draw_preview)
        self._draw_preview()
        self._deck_check = QProcess(self)
        self._deck_check.readyReadStandardOutput.connect(self._add_installed_decks)
        self._deck_check.start(sys.executable, ["-P", "-m", "cardtable.ui.art.deck_check"])
        self.finished.connect(self._end_deck_check)

    def _add_installed_decks(self) -> None:
        box = self.fields["deck"]
        while self._deck_check.canReadLine() and isinstance(box, QComboBox):
            name, label = json.loads(bytes(self._deck_check.readLine().data()))
            box.addItem(label, name)
            if name == self._services.preferences.deck:
                box.setCurrentIndex(box.count() - 1)

    def _end_deck_check(self) -> None:
        self._deck_check.kill()
        self._deck_check.waitForFinished(1000)

    def _choice(self, form: QFormLayout, key: str, text: str, choices: Mapping[Any, str]) -> None:
        preferences = self._services.preferences
        box = self.fields[key] = combo(choices, getattr(preferences, key))
        box.currentIndexChanged.connect(lambda: setattr(preferences, key, box.currentData()))
        add_row(form, text, box)

    def _switch(self, form: QFormLayout, key: str, text: str) -> None:
        box = self.fields[key] = QCheckBox(text)
        box.setChecked(getattr(self._services.preferences, key))
        box.toggled.connect(partial(setattr, self._services.preferences, key))
        form.addRow(box)

    def _draw_preview(self) -> None:
        for key in ("back", "four_colour"):
            self.fields[key].setEnabled(not is_installed_deck(self._services.preferences.deck))
        state = State({f"c{i}": [Card(text)] for i, text in enumerate(_PREVIEW_CARDS)})
        places = [Place(pile, i, 0) for i, pile in enumerate(state.piles)]
        ratio = self.devicePixelRatioF()
        self.preview.setPixmap(table_picture(self._services.look, state, places, _PREVIEW, ratio))
