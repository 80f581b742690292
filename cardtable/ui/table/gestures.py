"""From the cards that a player takes hold of to the legal moves that they could mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardtable.api import Card, Move, State
from cardtable.api.moves import moved_positions
from cardtable.api.state import hand_owner
from cardtable.engine.knowledge import without
from cardtable.ui.table.geometry import Spot


class Grip(NamedTuple):
    """Some of one pile's cards."""

    pile: str
    positions: tuple[int, ...]


class Route(NamedTuple):
    """Where a grip can be put down: on a pile, or on one card of it."""

    move: Move
    pile: str
    position: int | None = None


@dataclass(frozen=True)
class Gestures:
    state: State
    moves: Sequence[Move]
    has_seats: bool

    def picks_cards(self, pile: str) -> bool:
        """Whether cards are chosen one by one here, rather than lifted off the top."""
        return hand_owner(pile) is not None or any(
            (move.source == pile and (move.cards or move.position is not None))
            or (move.target == pile and move.onto)
            for move in self.moves
        )

    def gathers(self, pile: str) -> bool:
        """Whether several cards of this pile can be chosen for one move."""
        return any(move.source == pile and len(move.cards) > 1 for move in self.moves)

    def grip(self, spot: Spot, order: Sequence[int]) -> Grip:
        """A card with those that lie on it, or with as many after it as can be played with it."""
        pile = self.state[spot.pile]
        if spot.position < 0:
            return Grip(spot.pile, ())
        if not self.picks_cards(spot.pile):
            return Grip(spot.pile, tuple(range(spot.position, len(pile))))
        best = Grip(spot.pile, (spot.position,))
        if self.gathers(spot.pile):
            after = order[order.index(spot.position) + 1 :]
            for move in self.moves:
                positions = _find(pile, move.cards, [spot.position, *after])
                fits = move.source == spot.pile and spot.position in positions
                if fits and len(positions) > len(best.positions):
                    best = Grip(spot.pile, positions)
        return best

    def routes(self, grip: Grip) -> list[Route]:
        """In the game's own order, best first."""
        if not grip.positions:
            refills = (m for m in self.moves if m.target == grip.pile == "stock")
            return [Route(move, grip.pile) for move in refills]
        held = sorted(str(self.state[grip.pile][position]) for position in grip.positions)
        routes = []
        for move in self.moves:
            if move.source == grip.pile and self._lifts(move, grip, held):
                onto = self.state[move.target].index(move.onto) if move.onto else None
                routes.append(Route(move, move.target, onto))
            elif move.onto and move.target == grip.pile and held == [str(move.onto)]:
                # An exchange can be made from either end.
                routes.append(Route(move, move.source, moved_positions(self.state, move)[0]))
        return routes

    def leads_to_move(self, grip: Grip) -> bool:
        """Whether some move takes these cards, perhaps with more."""
        cards = [self.state[grip.pile][position] for position in grip.positions]
        return any(m.source == grip.pile and not without(cards, m.cards) for m in self.moves)

    def _lifts(self, move: Move, grip: Grip, held: list[str]) -> bool:
        if move.cards:
            return sorted(map(str, move.cards)) == held
        whole_pile = bool(move.label) or move.source == "stock"
        return whole_pile or moved_positions(self.state, move) == tuple(sorted(grip.positions))

    def attempt(self, grip: Grip, target: str = "") -> Move:
        """What the player tried to do, for the game to say why it cannot be done."""
        cards = tuple(self.state[grip.pile][position] for position in grip.positions)
        if not cards or not (self.has_seats or self.picks_cards(grip.pile)):
            return Move(grip.pile, target, max(1, len(cards)))
        if not all(card.face_up for card in cards):
            return Move(grip.pile, target, position=grip.positions[0])
        return Move(grip.pile, target, cards=cards)

    def playable(self, pile: str) -> set[int]:
        """The positions of the pile's cards that some move picks."""
        moves = [move for move in self.moves if move.source == pile]
        named = {card for move in moves for card in move.cards}
        return {i for i, card in enumerate(self.state[pile]) if card in named} | {
            i for move in moves if not move.cards for i in moved_positions(self.state, move)
        }


def stock_move(moves: Sequence[Move]) -> Move | None:
    """The draw, or else the redeal."""
    draws = [move for move in moves if move.source == "stock"]
    return next(iter(draws or [move for move in moves if move.target == "stock"]), None)


def _find(pile: Sequence[Card], cards: Sequence[Card], among: Sequence[int]) -> tuple[int, ...]:
    """The positions, from those given, that hold these cards. None if any card is missing."""
    wanted, found = list(cards), []
    for position in among:
        if pile[position] in wanted:
            wanted.remove(pile[position])
            found.append(position)
    return () if wanted else tuple(found)
