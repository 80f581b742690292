"""The scene: shows a state, and animates the difference to the next."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QSizeF, QTimer, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsScene

from cardtable.api import Card, Place, State
from cardtable.engine.layout.gestures import Spot
from cardtable.engine.table.updates import Plate
from cardtable.ui.art.decks import Deck
from cardtable.ui.art.themes import Theme
from cardtable.ui.table.geometry import Arrangement, fit_to
from cardtable.ui.table.items.animator import Animator
from cardtable.ui.table.items.captions import Captions
from cardtable.ui.table.items.card_item import CardItem
from cardtable.ui.table.items.effects import WREATH_CARDS, Effects
from cardtable.ui.table.items.furniture import Furniture
from cardtable.ui.table.items.marks import Marks
from cardtable.ui.table.items.matching import match_items
from cardtable.ui.table.sprites import BACK, Sprites

BUTTON_BAND = 46
"""Pixels kept free under the cards in a game with seats."""
DEAL_SECONDS = 0.9
_Z_PER_PILE = 400


@dataclass(frozen=True)
class Seating:
    """From which side the table is seen, and what the seats' plates say."""

    places: Sequence[Place]
    open_hand: int = 1
    """The seat whose hand shows, or 0 for none."""
    labels: dict[int, Plate] = field(default_factory=dict)
    direction: int = 0
    has_buttons: bool = False


@dataclass(frozen=True)
class Frame:
    """One position to show on the way to the current one."""

    state: State
    hold: float = 0.3
    caption: str = ""
    awards: Sequence[str] = ()
    pile: str = ""
    """The move's target, where the caption and the awards appear."""
    lifted: Sequence[tuple[str, int]] = ()
    """The cards that the move picks up, by their pile and position in the frame before."""
    caption_pile: str = ""
    """Where the caption appears instead of at the target."""
    moods: Sequence[tuple[int, str]] = ()


class TableScene(QGraphicsScene):
    """`state` is the game as its viewer sees it. The cards on show may be some frames behind it."""

    caught_up = Signal()
    """The cards are on their way to where `state` has them."""
    settled = Signal()
    """And have had time to get there."""

    def __init__(self, deck: Deck, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setSceneRect(0, 0, 800, 500)
        self.theme = theme
        self.sprites = Sprites(deck, 1)
        self.animator = Animator(self)
        self.animator.rested.connect(self._hide_buried)
        self.effects = Effects(self, self.animator)
        self.marks = Marks(self)
        self.seating = Seating([Place("stock", 0, 0)])
        self.state = State({})
        self.can_redeal = False
        self.button_band = BUTTON_BAND
        self.foot = 0
        """Pixels at the very bottom that a notice has taken."""
        self.piles: dict[str, list[CardItem]] = {}
        self._shown_rects: dict[str, list[QRectF]] = {}
        self._frames: deque[Frame] = deque()
        self._holding = QTimer(self, singleShot=True)
        self._holding.timeout.connect(self._next_frame)
        self._furniture: Furniture | None = None
        self._fit()
        self._arrange()

    @property
    def is_behind(self) -> bool:
        return bool(self._frames)

    @property
    def is_settled(self) -> bool:
        return not self._holding.isActive()

    def set_look(self, deck: Deck, theme: Theme) -> None:
        self.theme = theme
        self.sprites = Sprites(deck, self.sprites.ratio)
        self.invalidate(self.sceneRect())
        self._lay_out_again()

    def set_size(self, size: QSizeF, ratio: float) -> None:
        if (size, ratio) != (self.sceneRect().size(), self.sprites.ratio):
            self.setSceneRect(QRectF(QPointF(), size))
            self.invalidate(self.sceneRect())
            if ratio != self.sprites.ratio:
                self.sprites = Sprites(self.sprites.deck, ratio)
            self._lay_out_again()

    def set_button_band(self, pixels: int) -> None:
        if pixels != self.button_band:
            self.button_band = pixels
            self._lay_out_again()

    def set_foot(self, pixels: int) -> None:
        if pixels != self.foot:
            self.foot = pixels
            self._lay_out_again()

    def lay_out(self, state: State, seating: Seating, dealt: bool) -> None:
        """Start on another game, with its cards dealt out or simply there."""
        self.effects.stop()
        self._frames.clear()
        self.state = state
        self.seating = seating
        self._lay_out_again()
        if dealt:
            self._deal()
        self._hold(DEAL_SECONDS + 0.2 if dealt else 0)

    def present(self, frames: Sequence[Frame], seating: Seating) -> None:
        """Show these positions in turn. The last is the game's."""
        self.end_celebration()
        self.state = frames[-1].state
        before, self.seating = self.seating, seating
        moved = (before.places, before.has_buttons) != (seating.places, seating.has_buttons)
        if moved or self.geometry.is_crowded(self.state):
            self._fit()
        self._arrange()
        first, *rest = frames
        self._frames = deque([replace(first, lifted=()) if self._frames else first, *rest])
        self._next_frame()

    def catch_up(self) -> None:
        """Skip whatever is still to be shown, so that input meets the true position."""
        self.end_celebration()
        if self._frames:
            self._frames = deque([replace(self._frames[-1], lifted=())])
            self._next_frame()

    def celebrate(self) -> None:
        cards = [item for items in self.piles.values() for item in items]
        wreath = [item for item in cards if item.face != BACK][-WREATH_CARDS:]
        for items in self.piles.values():
            for item in [item for item in items if item not in wreath][-1:]:
                item.show()
        for item in wreath:
            item.show()
        self.effects.celebrate(wreath, self.sprites.ratio)

    def end_celebration(self) -> None:
        if self.effects.celebrating:
            self.effects.stop()
            self._hide_buried()

    def is_closed(self, pile: str) -> bool:
        return not self.state.role(pile).shows_to(self.seating.open_hand)

    def spot_at(self, point: QPointF) -> Spot | None:
        """By where cards belong, not where they are in flight, so that fast clicks land."""
        arrangement = self.arrangement
        for pile in reversed(arrangement.order):
            for position in reversed(arrangement.order[pile]):
                if arrangement.rects[pile][position].contains(point):
                    is_stack = self.geometry.places[pile].fan == "stack"
                    return arrangement.top(pile) if is_stack else Spot(pile, position)
        for pile, place in self.geometry.places.items():
            if place.outline and arrangement.outlines[pile].contains(point):
                return Spot(pile, -1)
        return None

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self.theme.paint(painter, self.sceneRect())

    def _fit(self) -> None:
        taken = self.foot + self.button_band * self.seating.has_buttons
        area = self.sceneRect().adjusted(0, 0, 0, -taken)
        deck, ratio = self.sprites.deck, self.sprites.ratio
        self.geometry = fit_to(self.state, self.seating.places, area, deck, ratio)
        self.sprites.keep_only({self.geometry.card_size(p).width() for p in self.geometry.places})
        self.marks.card_width = self.geometry.card_width
        if self._furniture:
            self._furniture.remove()
        self._furniture = Furniture(self, self.geometry, self.sprites, self.theme)

    def _arrange(self) -> None:
        self.arrangement = self.geometry.arrange(self.state, self.seating.open_hand)

    def _lay_out_again(self) -> None:
        self.effects.stop()
        self._frames.clear()
        self._fit()
        self._arrange()
        self._show(Frame(self.state), at_once=True)
        self.caught_up.emit()

    def _next_frame(self) -> None:
        if not self._frames:
            self.settled.emit()
            return
        frame = self._frames.popleft()
        self._announce(frame, self._show(frame, at_once=False))
        self._hold(0 if self.animator.reduced and not frame.caption else frame.hold)
        if not self._frames:
            self.caught_up.emit()

    def _hold(self, seconds: float) -> None:
        self._holding.start(round(1000 * seconds / self.animator.speed))

    def _show(self, frame: Frame, at_once: bool) -> Arrangement:
        state, arrangement = frame.state, self.arrangement
        if state is not self.state:
            arrangement = self.geometry.arrange(state, self.seating.open_hand)
        self.marks.clear()
        before, were = self.piles, {} if at_once else self._shown_rects
        came_from = {item: pile for pile, items in before.items() for item in items}
        lifted = [item for pile, at in frame.lifted for item in before[pile][at : at + 1]]
        self.piles, spare = match_items(before, state, lifted, frame.pile, self._make_item)
        self._discard(spare)
        self._shown_rects = arrangement.rects
        for layer, (pile, place) in enumerate(self.geometry.places.items()):
            items, rects, under = self.piles.get(pile, []), arrangement.rects[pile], QRectF()
            for item in items:
                item.set_shaded(False)
            if items is before.get(pile) and rects is were.get(pile):
                continue
            for height, position in enumerate(arrangement.order[pile]):
                item, home = items[position], rects[position]
                face = item.card.code if item.card.face_up else BACK
                z = layer * _Z_PER_PILE + height
                item.sprites = self.sprites
                if at_once or item not in came_from:
                    item.put(home, z, face)
                else:
                    item.send(home, z, face, fly=came_from[item] != pile)
                item.set_grounded_shadow(not height or (place.fan != "stack" and home != under))
                under = home
            self._hide_buried_in(items)
        if self._furniture:
            self._furniture.show(state, arrangement, self.seating.labels, self.can_redeal)
            self._furniture.show_direction(state, arrangement, self.seating.direction)
        return arrangement

    def _deal(self) -> None:
        table = self.sceneRect()
        origin = QPointF(table.center().x(), table.bottom())
        stocks = [pile for pile in self.piles if self.state.role(pile).kind == "stock"]
        if stocks and self.piles[stocks[0]]:
            origin = self.arrangement.extent(stocks[0]).topLeft()
        dealt = [
            (position, item)
            for pile, items in self.piles.items()
            for position, item in enumerate(items)
            if pile not in stocks
        ]
        dealt.sort(key=lambda entry: entry[0])
        for turn, (_, item) in enumerate(dealt):
            home, face = item.home, item.face
            item.put(QRectF(origin, home.size()), item.home_z, BACK)
            item.hide()
            item.send(home, item.home_z, face, fly=True, delay=DEAL_SECONDS * turn / len(dealt))

    def _hide_buried(self) -> None:
        for items in self.piles.values():
            self._hide_buried_in(items)

    def _hide_buried_in(self, items: Sequence[CardItem]) -> None:
        """Cards under two others in the very same place cannot be seen, and only cost time."""
        above, covers = QRectF(), 0
        for item in () if self.effects.celebrating else reversed(items[1:]):
            if not item.airborne:
                resting = item.pos() == item.home.topLeft()
                covers = covers + 1 if resting and item.home == above else 0
                above = item.home if resting else QRectF()
                item.setVisible(covers < 2)

    def _announce(self, frame: Frame, arrangement: Arrangement) -> None:
        captions = Captions(self.effects, self.geometry, self.theme, self.sprites.ratio)
        centre = self.sceneRect().center()
        if (pile := frame.caption_pile or frame.pile) in arrangement.rects:
            card = arrangement.rect(arrangement.top(pile))
            centre = QPointF(card.center().x(), card.top())
        for seat, mood in frame.moods:
            if (plate := self.seating.labels.get(seat)) and plate.portrait:
                captions.mood(seat, plate.portrait, mood)
        if frame.caption:
            captions.caption(frame.caption, centre, frame.hold)
        else:
            captions.awards(frame.awards, centre)

    def _make_item(self, card: Card) -> CardItem:
        item = CardItem(card, self.sprites, self.animator)
        self.addItem(item)
        return item

    def _discard(self, items: Iterable[CardItem]) -> None:
        for item in items:
            self.animator.drop(item)
            self.removeItem(item)
