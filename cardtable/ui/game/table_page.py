"""The page with the table, and all that lies on and beside it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from cardtable.api import Move, State, tr, trn
from cardtable.engine.table.updates import SeatUpdate
from cardtable.ui.client.dates import daily_name
from cardtable.ui.client.table_client import TableClient
from cardtable.ui.game import notice_content
from cardtable.ui.game.fresh_press import FreshPress
from cardtable.ui.game.log import Log
from cardtable.ui.game.message_strip import MessageStrip
from cardtable.ui.game.notice_content import Content
from cardtable.ui.game.notices import Notice, PauseCover
from cardtable.ui.look import Look
from cardtable.ui.table.accessible import announce
from cardtable.ui.table.input.rank_keys import RANK_OF_KEY, pick_rank
from cardtable.ui.table.items.plates import standing_in_words
from cardtable.ui.table.scene import BUTTON_BAND
from cardtable.ui.table.view import TableView
from cardtable.ui.widgets import MANY, ButtonRow, Choice, plain_label

if TYPE_CHECKING:
    from cardtable.ui.game.gauge import GaugeView

_LOG_SHARE = 0.18
_FEW = 2
_STANDING_KEY = "S"


class TablePage(QWidget):
    move_chosen = Signal(object)
    command_chosen = Signal(str)
    celebrated = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.scene = look.new_scene(self)
        self.view = TableView(self.scene)
        self.client: TableClient | None = None
        self.log_wanted = True
        self._noticed: State | None = None
        """The position whose notice has been announced."""
        self._dismissed: State | None = None
        """The position whose notice Esc has put away, or folded if the game is over."""
        self._said = ""
        self._hands: tuple[int, str, str] | None = None
        self._fresh = FreshPress(self)
        self.house_rules = plain_label(scale=0.9, muted=True, wrap=True)
        self._rules_bar = QFrame()
        self.buttons = ButtonRow(self.view)
        self.gauge: GaugeView | None = None
        self.pause_cover = PauseCover(look, self.view)
        self.pause_cover.hide()
        self.notice = Notice(self.view)
        self.log = Log()
        self.log.hide()
        self.verdict = plain_label()
        self.task_buttons = ButtonRow()
        self._strip = MessageStrip(self.task_buttons, self.verdict)
        self.message, self.deal = self._strip.message, self._strip.deal
        self._lay_out()
        self.setFocusProxy(self.view)
        for row in (self.buttons, self.notice.choices, self.task_buttons):
            row.left.connect(self.view.setFocus)
        self.view.resized.connect(self._view_resized)
        self.view.handling.left_table.connect(self._focus_buttons)
        self.view.handling.move_chosen.connect(self.move_chosen)
        self.view.handling.asked.connect(self.say)
        self.scene.settled.connect(self._show_notice)

    def _lay_out(self) -> None:
        middle = QHBoxLayout()
        middle.addWidget(self.view, 1)
        middle.addWidget(self.log)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        self._rules_bar.setObjectName("bar")
        self._rules_bar.hide()
        rules = QHBoxLayout(self._rules_bar)
        rules.setContentsMargins(12, 0, 12, 4)
        rules.addWidget(self.house_rules)
        column.addWidget(self._rules_bar)
        column.addLayout(middle, 1)
        column.addWidget(self._strip)

    def follow(self, client: TableClient) -> None:
        client.said.connect(self.say)
        client.narrated.connect(partial(announce, self.view))
        client.moved.connect(self.show_log)
        client.changed.connect(self._refresh)

    def begin_deal(self, client: TableClient) -> None:
        self.client = client
        self._noticed = self._dismissed = None
        self._said = ""
        self._hands = self.hands()
        if self._hands:
            self._fresh.demand()
        self._fresh.has_seats = bool(client.update.plates)
        self.scene.button_band = BUTTON_BAND
        self.log.setVisible(self.log_wanted and bool(client.update.plates))
        rules = " · ".join(client.update.house_rules)
        name = "" if client.update.plates else f"{tr(client.session.game.title)} · "
        self.house_rules.setText(name + rules)
        self._rules_bar.setVisible(bool(rules))

    def say(self, text: str) -> None:
        self._said = str(text)
        self._show_message()
        announce(self.view, self._said)

    def hands(self) -> tuple[int, str, str] | None:
        """Changes whenever a screen that people share passes from one to another."""
        if self.client is None or len(self.client.session.people) < 2:
            return None
        update = self.client.update
        return update.seat, update.covered_for, update.undo_asked_of

    def cancel(self) -> None:
        """Esc: put down the cards, and put away the hint and the notice, or unfold a result."""
        self.view.handling.point_at(None)
        self.view.forget_press()
        if self.client and self.client.asks_to_end_match:
            self.client.play_on()
        elif self.client:
            self.client.answer_undo(False)
            update = self.client.update
            if self.notice.isVisible() and self._noticed == update.position and not update.paused:
                self._dismissed = None if self._is_folded(update) else self._noticed
        self._refresh()

    def _is_folded(self, update: SeatUpdate) -> bool:
        return bool(update.ending) and self._dismissed == update.position and not update.paused

    def _unfold(self) -> None:
        self._dismissed = None
        self._refresh()

    def confirm(self) -> bool:
        """Enter or Space while no card can be played. Says whether it was for a panel."""
        client = self.client
        if client and client.asks_to_end_match:
            self.notice.choices.take_focus()
        elif client and client.update.paused:
            client.set_paused(False)
        elif client and client.update.covered_for and not client.update.undo_asked_of:
            client.uncover()
        elif client and client.update.undo_asked_of:
            self.notice.choices.take_focus()
        elif (
            client and self.notice.isVisible() and (client.update.ending or not self._plays_by_keys)
        ):
            self.command_chosen.emit("new")
        else:
            return False
        return True

    @property
    def _plays_by_keys(self) -> bool:
        """At a dead end the cards can still be moved, so Enter may be meant for them."""
        return self.view.handling.focus_shown

    def type_key(self, key: str) -> None:
        handling = self.view.handling
        if self.client and key == _STANDING_KEY:
            announce(self.view, standing_in_words(self.client.update))
        elif key in RANK_OF_KEY and handling.gestures.moves:
            self.scene.catch_up()
            if not (key.isdigit() and self._only_buttons() and self.buttons.focus_number(key)):
                self.view.setFocus()
                pick_rank(handling, key)

    def show_log(self) -> None:
        client = self.client
        self.log.setVisible(bool(client and self.log_wanted and client.update.plates))
        if client and not self.log.isHidden():
            self.log.show_lines(client.update.log)

    def showEvent(self, event: QShowEvent) -> None:
        if window := self.window().windowHandle():
            window.installEventFilter(self._fresh)

    def hideEvent(self, event: QHideEvent) -> None:
        if window := self.window().windowHandle():
            window.removeEventFilter(self._fresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.log.setFixedWidth(max(130, min(340, round(self.width() * _LOG_SHARE))))

    def _refresh(self) -> None:
        client = self.client
        if client is None:
            return
        deal, made = client.session.deal, client.update.move_count
        name = tr("Deal {number}", number=deal) if deal else tr("Your own deal")
        if day := client.session.daily:
            name = f"{daily_name(day)} ({deal})"
        self.deal.setText(f"{name} · {trn('{n} move', '{n} moves', made)}" if made else name)
        self.view.concealed = client.update.paused
        self.pause_cover.setVisible(client.update.paused)
        if self.hands() != self._hands:
            self._change_hands()
        self._offer_buttons(self.view.handling.gestures.buttons() if client.takes_moves else ())
        self._show_message()
        self._show_notice()

    def _change_hands(self) -> None:
        self._hands = self.hands()
        self._fresh.demand()
        self.view.viewport().unsetCursor()

    def _show_message(self) -> None:
        standing = (
            [self.client.update.announcement, self.client.update.prompt] if self.client else []
        )
        self._strip.show_message(self._said or " ".join(filter(None, standing)))

    def _offer_buttons(self, moves: Sequence[Move]) -> None:
        handling, were = self.view.handling, self.buttons.buttons
        hinted, are_few = handling.hint.label if handling.hint else None, len(moves) <= _FEW
        self.buttons.offer(
            [
                Choice(m.label, partial(handling.press, m), len(moves) <= MANY, m.label == hinted)
                for m in moves
            ]
        )
        # Not among many, where an Enter that was pressed early would choose the first.
        is_news = self.buttons.buttons is not were
        if is_news and are_few and handling.focus_shown and self._only_buttons():
            self.buttons.take_focus()

    def _only_buttons(self) -> bool:
        gestures = self.view.handling.gestures
        return gestures.has_seats and all(m.label and not m.cards for m in gestures.moves)

    def _show_notice(self) -> None:
        content = self._content(self.client) if self.client else None
        if content is None:
            self.notice.dismiss()
            self.scene.set_foot(0)
        else:
            is_news = self.notice.isHidden() or self.notice.title.text() != content.title
            self.notice.fill(content)
            self.notice.show()
            if is_news:
                announce(self.view, content.in_words())
        self._place_overlays()

    def _content(self, client: TableClient) -> Content | None:
        update = client.update
        if client.asks_to_end_match:
            return notice_content.end_of_match(
                client, partial(self.command_chosen.emit, "tournament")
            )
        if update.paused:
            return notice_content.pause(client)
        if not self.scene.is_settled:
            return None
        if question := notice_content.question(client):
            return question
        outcome = notice_content.outcome(client, self.command_chosen.emit)
        if outcome and self._is_folded(update):
            return notice_content.folded(outcome, self._unfold)
        if outcome is None or self._dismissed == update.position:
            return None
        if self._noticed != update.position and update.ending and update.ending.won_by_a_person:
            self.scene.celebrate()
            self.celebrated.emit()
        if self._noticed != update.position:
            self._fresh.demand()
        self._noticed = update.position
        return outcome

    def _view_resized(self) -> None:
        self.buttons.wrap_at(self.view.width() - 12)
        self.notice.set_slim(False)
        self.scene.set_foot(0)
        self.scene.set_button_band(max(BUTTON_BAND, self.buttons.sizeHint().height() + 12))
        self._place_overlays()

    def _place_overlays(self) -> None:
        area, scene = self.view.rect(), self.scene
        self.pause_cover.setGeometry(area)
        self._show_gauge()
        self.buttons.adjustSize()
        # The band never shrinks in a deal, or the cards would change size at every turn.
        scene.set_button_band(max(scene.button_band, self.buttons.height() + 12))
        if self.client and not self.notice.isHidden():
            self._place_notice(self.client.update)
        top = area.bottom() - scene.foot - (scene.button_band + self.buttons.height()) // 2 - 2
        self.buttons.move(area.center().x() - self.buttons.width() // 2, top)

    def _place_notice(self, update: SeatUpdate) -> None:
        """A folded result is slim. So is the notice of a game that goes on, if it hides a card."""
        area, scene, notice = self.view.rect(), self.scene, self.notice
        is_bare = update.paused or (update.status == "won" and not update.plates)
        goes_on = not (is_bare or update.plates or update.ending)
        shown = [scene.arrangement.extent(pile) for pile, items in scene.piles.items() if items]
        shown += scene.geometry.plates().values()
        cards = [] if is_bare else [rect.toRect() for rect in shown]
        if self._is_folded(update):
            notice.set_slim(True)
        elif not (goes_on and notice.is_slim):
            notice.set_slim(False)
            notice.place(area, cards)
            notice.set_slim(goes_on and any(map(notice.geometry().intersects, cards)))
        scene.set_foot(notice.place_at_foot(area) if notice.is_slim else 0)

    def _show_gauge(self) -> None:
        gauge = self.client.update.gauge if self.client else None
        if gauge and self.gauge is None:
            from cardtable.ui.game.gauge import GaugeView

            self.gauge = GaugeView(self.scene, self.view)
            self.gauge.stackUnder(self.buttons)
        if self.gauge:
            self.gauge.show_gauge(gauge)

    def _focus_buttons(self) -> None:
        rows = (self.notice.choices, self.buttons, self.task_buttons)
        any(row.take_focus() for row in rows)
