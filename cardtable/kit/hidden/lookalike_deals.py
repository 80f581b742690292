"""A lookalike deal differs from a played one only in cards that a seat has not seen."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from cardtable.api import Card, Game, Move, State
from cardtable.api.moves import moved_positions
from cardtable.api.state import with_roles_of
from cardtable.engine.game.session import Session
from cardtable.engine.visibility.memory import in_sight
from cardtable.kit.trial import fresh_game


@dataclass(frozen=True)
class SeenTurn:
    """A turn is a move with its moments and its result. The deal is a turn with no move."""

    after: State
    before: State | None = None
    move: Move | None = None
    moments: tuple[State, ...] = ()
    captions: tuple[str, ...] = ()

    def sight(self, seat: int) -> list[object]:
        """Return whose turn it is, and the cards that a seat sees during the move and after it."""
        states = (*self.moments, self.after)
        return [self.after.turn, *[dict(in_sight(state, seat).piles) for state in states]]

    def numbers(self) -> dict[str, int]:
        """Return the public numbers and flags, which the rules may derive from hidden cards."""
        return {key: value for key, value in self.data().items() if isinstance(value, int)}

    def data(self) -> dict[str, object]:
        """Return the state's public data."""
        return {key: value for key, value in self.after.data.items() if not key.startswith("#")}


def turn_of(game: Game, before: State, move: Move, after: State | None = None) -> SeenTurn:
    moments = list(game.moments(before, move))
    return SeenTurn(
        after or with_roles_of(game.play(before, move), before),
        before,
        move,
        tuple(with_roles_of(moment.state, before) for moment in moments),
        tuple(moment.caption for moment in moments),
    )


def turns_of(session: Session) -> list[SeenTurn]:
    return [SeenTurn(session.opening)] + [
        turn_of(session.game, session.state_at(index), step.move, step.state)
        for index, step in enumerate(session.steps)
    ]


def counterpart(turn: SeenTurn, twin: State, legal: Sequence[Move]) -> Move | None:
    """Return the move in `twin` that looks like this turn's to those who cannot see its cards."""
    move, before = turn.move, turn.before
    assert move and before
    places = moved_positions(before, move) if move.cards else ()
    cards = tuple(twin[move.source][place] for place in places)
    # To show a card and keep it is to say something aloud, such as the rank that is asked for.
    is_kept = all(card in turn.after[move.source] for card in move.cards)
    if cards == move.cards or (is_kept and not move.secret):
        return next((other for other in legal if other == move), None)
    wanted = _shape(replace(move, cards=cards))
    alike = [other for other in legal if _shape(other) == wanted]
    # Moves that differ only in words differ in what is said aloud, such as a claim.
    words = set(move.text.split()) - {card.code for card in move.cards}
    return max(alike, key=lambda other: len(words & {*other.text.split()}), default=None)


def _shape(move: Move) -> object:
    return move.source, move.target, move.count, move.onto, sorted(map(str, move.cards))


def lookalike_deals(
    session: Session, turns: Sequence[SeenTurn], seat: int, swaps: Iterable[tuple[int, int]]
) -> Iterator[tuple[list[Card], list[SeenTurn]]]:
    """Swap cards of the deal, and keep each swap that leaves all that the seat saw as it was."""
    game, cards = fresh_game(session.game), list(session.cards)
    sights = [turn.sight(seat) for turn in turns]
    for one, other in swaps:
        swapped = cards.copy()
        swapped[one], swapped[other] = cards[other], cards[one]
        if swapped != cards and (replayed := _replay(game, swapped, turns, sights, seat)):
            cards = swapped
            yield cards, replayed


def _replay(
    game: Game, cards: list[Card], turns: Sequence[SeenTurn], sights: Sequence[object], seat: int
) -> list[SeenTurn] | None:
    replayed = [SeenTurn(game.deal(cards))]
    for turn, sight in zip(turns[1:], sights, strict=False):
        state = replayed[-1].after
        if replayed[-1].sight(seat) != sight:
            return None
        move = counterpart(turn, state, game.legal_moves(state))
        if move is None:
            return None
        replayed.append(turn_of(game, state, move))
    goes_on = replayed[-1].sight(seat) == sights[-1] and game.legal_moves(replayed[-1].after)
    return replayed if goes_on else None
