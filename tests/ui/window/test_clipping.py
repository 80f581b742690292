"""No label is cut off in any language, at the smallest window."""

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QLabel,
    QStyle,
    QStyleOptionComboBox,
    QStyleOptionViewItem,
    QTabBar,
    QTabWidget,
    QWidget,
)

from cardtable.engine.game.match import Match
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.support.language import LANGUAGES
from cardtable.ui.gallery import tile_painter
from cardtable.ui.gallery.tile_list import TileList
from cardtable.ui.table.items import lettering, plates
from cardtable.ui.widgets import plain_label
from cardtable_kolmonen import Kolmonen
from cardtable_table_games import cardtable_games

SMALLEST_SCREEN = QSize(800, 600)
DIALOGS = (
    *("options", "enter", "settings", "statistics", "calendar"),
    *("review", "plugins", "rules", "about"),
)
EVERY_RULE = {option.key: option.values[-1] for option in Kolmonen.options}


def is_cut(widget):
    if isinstance(widget, QLabel):
        if widget.wordWrap():
            return widget.heightForWidth(widget.width()) > widget.height()
        return widget.sizeHint().width() > widget.width()
    if isinstance(widget, QComboBox):
        option = QStyleOptionComboBox()
        widget.initStyleOption(option)
        field = widget.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox,
            option,
            QStyle.SubControl.SC_ComboBoxEditField,
            widget,
        )
        return widget.fontMetrics().horizontalAdvance(widget.currentText()) > field.width()
    return widget.sizeHint().width() > widget.width()


def sticks_out(widget):
    while (parent := widget.parentWidget()) and not widget.isWindow():
        scrolls = isinstance(parent.parentWidget(), QAbstractScrollArea)
        if not scrolls and not parent.rect().contains(widget.geometry()):
            return True
        widget = parent
    return False


def clipped(window):
    for _ in range(3):
        QApplication.processEvents()
    found = []
    for widget in window.findChildren(QWidget):
        if widget.isVisible() and widget.window() is window:
            text = widget.property("text") or widget.property("currentText")
            if isinstance(widget, QTabBar):
                text = widget.tabText(0)
            # Bare icons that do not fit go to the toolbar's own menu. No text may push them there.
            overflows = widget.objectName() == "qt_toolbar_ext_button"
            if overflows and widget.parent().toolButtonStyle() != Qt.ToolButtonIconOnly:
                found.append("the toolbar")
            kinds = QLabel | QAbstractButton | QComboBox | QTabBar
            if text and isinstance(widget, kinds) and (is_cut(widget) or sticks_out(widget)):
                found.append(text)
    return found


@pytest.fixture(params=LANGUAGES)
def me(launch, request, monkeypatch):
    sitter = launch(language=request.param, reduced_motion=True, pace=60_000)
    sitter.window.resize(sitter.window.minimumSize())
    sitter.elided = set()

    def draw_line(painter, rect, text, align):
        if QFontMetricsF(painter.font()).horizontalAdvance(text) > rect.width():
            sitter.elided.add(text)
        lettering.draw_line(painter, rect, text, align)

    monkeypatch.setattr(plates, "draw_line", draw_line)
    monkeypatch.setattr(tile_painter, "draw_line", draw_line)
    return sitter


def show(me, session):
    me.elided.clear()
    me.parts.dealer.start(session)
    me.scene.catch_up()
    me.settle()
    # A plate's note is a shortened copy of a line in the log.
    notes = tuple(plate.note for plate in me.scene.seating.labels.values() if plate.note)
    return clipped(me.window) + [text for text in me.elided if not text.endswith(notes)]


def cut_in_tiles(me):
    """Paints every tile of the gallery, also those that it would take scrolling to see."""

    class Measuring(QPainter):
        def drawText(self, rect, flags, text):
            if flags == Qt.TextWordWrap and not rect.contains(self.boundingRect(rect, flags, text)):
                me.elided.add(text)

    me.elided.clear()
    tiles, option = me.window.findChild(TileList), QStyleOptionViewItem()
    option.rect = QRect(QPoint(), tiles.itemDelegate().size)
    canvas = QPixmap(option.rect.size())
    with Measuring(canvas) as painter:
        for row in range(tiles.model().rowCount()):
            tiles.itemDelegate().paint(painter, option, tiles.model().index(row, 0))
    return sorted(me.elided)


def finished(game, players):
    session = Session(game, 3, players=players, match=Match())
    while session.legal_moves:
        session.play(game.choose(session.view(), "normal"))
    return session


def test_the_check_can_fail(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    for text, width, wraps in (
        ("Too narrow", 20, False),
        ("Too low by far", 30, True),
        ("Fits", 90, False),
    ):
        label = plain_label(text, wrap=wraps)
        label.setParent(window)
        label.setGeometry(QRect(0, 0, width, 20))
    window.show()
    assert clipped(window) == ["Too narrow", "Too low by far"]


def test_the_table_and_its_panels(me):
    game, people = Kolmonen(EVERY_RULE), [Player(), Player(), *[Player("hard")] * 4]
    assert show(me, Session(game, 3, players=people)) == []
    me.press("Return")
    me.push(me.page.buttons.buttons[0].text())
    me.press("Ctrl+Z")
    me.settle()
    assert clipped(me.window) == []
    assert show(me, finished(game, people)) == []
    for game_id in ("tripeaks", "tower", "corona"):
        assert show(me, Session(me.game(game_id), 1, match=Match())) == []
    for game_class in cardtable_games():
        session = Session(game_class(), 1)
        assert show(me, session) == [], game_class.id
        while session.legal_moves and session.cursor < 12:
            session.play(session.legal_moves[-1])
        assert show(me, session.twin()) == [], game_class.id


def test_the_summary_of_a_best_win(me):
    me.start_one_draw_from_a_win()
    me.press("D")
    me.wait(lambda: me.page.notice.recap_view)
    assert sum("★" in label.text() for label in me.page.notice.findChildren(QLabel)) >= 2
    assert clipped(me.window) == []


def test_the_panel_of_a_lost_patience(me):
    session = Session(me.game("tripeaks"), 1)
    while session.legal_moves:
        session.play(session.legal_moves[-1])
    assert show(me, session) == []
    assert len(me.notice()[1]) == 5


def test_the_gallery(me):
    me.parts.show_gallery()
    assert clipped(me.window) == []
    assert cut_in_tiles(me) == []


def test_the_dialogs(me):
    session = finished(Kolmonen(EVERY_RULE), [Player(), Player(), *[Player("hard")] * 4])
    me.parts.dealer.start(session)
    found = {}
    for command in DIALOGS:
        me.parts.run(command)
        dialog = me.dialog()
        found[command] = clipped(dialog)
        for tabs in dialog.findChildren(QTabWidget):
            tabs.setCurrentIndex(tabs.count() - 1)
            found[command] += clipped(dialog)
        if dialog.minimumSizeHint().boundedTo(SMALLEST_SCREEN) != dialog.minimumSizeHint():
            found[command].append(f"needs {dialog.minimumSizeHint()}")
        dialog.reject()
        me.activate()
    assert {command: texts for command, texts in found.items() if texts} == {}
