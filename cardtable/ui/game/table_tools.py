"""The tools for reading the table: a hint's plan, the cards that can move, a rank, a pile."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from cardtable.api import RANKS, card_name, rank_name, tr, trn
from cardtable.api.text import capital
from cardtable.engine.layout.gestures import Spot
from cardtable.engine.table.updates import SeatUpdate
from cardtable.engine.text.names import place_name
from cardtable.ui.game.pile_view import PileView
from cardtable.ui.game.plan_view import PlanView
from cardtable.ui.look import Look
from cardtable.ui.table.accessible import announce
from cardtable.ui.table.input import looking
from cardtable.ui.table.input.rank_keys import RANK_OF_KEY
from cardtable.ui.table.view import TableView
from cardtable.ui.widgets import ButtonRow, Choice


def _with_key(text: str, key: str) -> str:
    return f"{text} ({QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)})"


def _name_of(rank: int) -> str:
    return capital(rank_name(rank)) if rank else tr("Joker")


class _RankMenu(QMenu):
    """A menu of the ranks, in which a rank's key chooses it."""

    def __init__(self, parent: QWidget, has_jokers: bool, chosen: Callable[[int], None]) -> None:
        super().__init__(tr("Find a rank"), parent)
        self._chosen = chosen
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.addAction(self.title()).setEnabled(False)
        self.addSeparator()
        keys = dict(enumerate(RANKS.replace("T", "0"), 1)) | ({0: "X"} if has_jokers else {})
        for rank, key in keys.items():
            self.addAction(f"{_name_of(rank)}\t{key}", partial(chosen, rank))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (rank := RANK_OF_KEY.get(event.text().upper())) is None:
            super().keyPressEvent(event)
        else:
            self.close()
            self._chosen(rank)


class TableTools(QObject):
    """None of these tools changes the game. At most one of them lies over the table at a time."""

    said = Signal(str)
    command_chosen = Signal(str)

    def __init__(self, look: Look, view: TableView) -> None:
        super().__init__(view)
        self.buttons = ButtonRow()
        self.overlay: PlanView | PileView | None = None
        self._look, self._view, self._handling = look, view, view.handling
        self._hinted: SeatUpdate | None = None
        """The update that brought the hint that is lit."""
        self._revision = 0
        view.resized.connect(self._fit)
        view.dismissed.connect(self.close)
        view.handling.spread.connect(self.browse)

    def follow(self, update: SeatUpdate) -> None:
        """Take the overlay away if the table has changed under it."""
        if update.revision != self._revision:
            self._revision = update.revision
            self.close()
        self._offer_buttons()

    def show_advice(self, update: SeatUpdate) -> None:
        """Show what the table has answered to a request for help."""
        if update.lights_movable:
            self._light_movable()
            return
        self._hinted = update
        if update.plan:
            announce(self._view, tr("The arrow keys step through the plan, and Esc closes it."))
            self._open(PlanView(self._look, self._view, update.plan)).step(1)
        elif update.hint_moves > 1:
            announce(self._view, tr("L shows the plan."))

    def close(self) -> bool:
        """Take the overlay away, and return whether there was one."""
        overlay, self.overlay, self._view.overlay = self.overlay, None, None
        if overlay:
            overlay.hide()
            overlay.deleteLater()
            self._offer_buttons()
            self.said.emit(self._hinted.message if self._hinted else "")
        return overlay is not None

    def choose_rank(self, has_jokers: bool) -> None:
        menu = _RankMenu(self._view, has_jokers, self.find_rank)
        menu.adjustSize()
        corner = self._view.rect().center() - menu.rect().center()
        menu.popup(self._view.mapToGlobal(corner))

    def find_rank(self, rank: int) -> None:
        self._view.table.catch_up()
        spots, name = looking.of_rank(self._handling.gestures, rank), _name_of(rank)
        found = trn("{rank}: {n} in sight.", "{rank}: {n} in sight.", len(spots), rank=name)
        self._light(spots, found if spots else tr("{rank}: none in sight.", rank=name))

    def look(self) -> None:
        """Show the card in focus or under the pointer in full, or spread its pile."""
        if self.close():
            return
        handling = self._handling
        self._view.table.catch_up()
        spot = handling.focus if handling.focus_shown else handling.hover
        if handling.peeked:
            handling.peek(None)
        elif not (spot and handling.look_at(spot)):
            self.said.emit(
                tr("Point at a covered face-up card and press V, or hold the mouse button on it.")
            )
        elif handling.peeked:
            announce(self._view, self._in_words(spot))

    def browse_waste(self) -> None:
        state = self._view.table.state
        wastes = [pile for pile in state.piles if state.role(pile).kind == "waste" and state[pile]]
        if isinstance(self.overlay, PileView):
            self.close()
        elif wastes:
            self.browse(wastes[0])
        else:
            self.said.emit(tr("The waste is empty."))

    def browse(self, pile: str) -> None:
        overlay = PileView(self._view, pile)
        announce(self._view, overlay.title)
        self._open(overlay).step(0)

    def _open(self, overlay: PlanView | PileView) -> PlanView | PileView:
        self.close()
        self._view.table.catch_up()
        self.overlay = self._view.overlay = overlay
        overlay.said.connect(self._offer_buttons)
        overlay.said.connect(self.said)
        overlay.finished.connect(self.close)
        self._fit()
        overlay.show()
        self._offer_buttons()
        return overlay

    def _fit(self) -> None:
        if self.overlay:
            self.overlay.setGeometry(self._view.rect())

    def _offer_buttons(self) -> None:
        if self._handling.hint is None:
            self._hinted = None
        choices, hinted, run = [], self._hinted, self.command_chosen.emit
        if overlay := self.overlay:
            goes_on = isinstance(overlay, PlanView) and overlay.at < len(overlay.steps)
            choices = [
                Choice(f"← {tr('Back')}", partial(overlay.step, -1)),
                Choice(f"{tr('Next')} →", partial(overlay.step, 1), goes_on),
                Choice(_with_key(tr("Close"), "Esc"), self.close, not goes_on),
            ]
        elif hinted:
            if hinted.hint_moves > 1:
                choices.append(Choice(_with_key(tr("Show the plan"), "L"), partial(run, "plan")))
            if hinted.hint_draws:
                text = _with_key(tr("Play it"), "Shift+H")
                choices.append(Choice(text, partial(run, "play_hint")))
        self.buttons.offer(choices)
        self.buttons.setVisible(bool(choices))

    def _light_movable(self) -> None:
        self._view.table.catch_up()
        gestures = self._handling.gestures
        spots = looking.movable(gestures)
        cards = [spot for spot in spots if not gestures.is_stock(spot.pile)]
        words = trn("{n} card can move.", "{n} cards can move.", len(cards))
        words = words if cards else tr("No card on the table can move.")
        stock = tr("You can use the stock.") if len(cards) < len(spots) else ""
        self._light(spots, f"{words} {stock}".strip())

    def _light(self, spots: Sequence[Spot], words: str) -> None:
        self._handling.light(spots)
        self._offer_buttons()
        self.said.emit(words)
        cards = [spot for spot in spots if not self._handling.gestures.is_stock(spot.pile)]
        announce(self._view, " ".join(map(self._in_words, cards)))

    def _in_words(self, spot: Spot) -> str:
        scene = self._view.table
        card = capital(card_name(scene.state[spot.pile][spot.position]))
        return f"{card}, {place_name(scene.geometry.places, spot.pile)}."
