"""Stand-ins for the cards that the player has not seen, and tests that a line does not use them."""

from collections.abc import Sequence
from dataclasses import replace

from cardtable.api import UNKNOWN, Card, Move, State, View
from cardtable.api._shuffle import SEED
from cardtable.engine.visibility.memory import count_unknown

Hidden = tuple[tuple[str, tuple[Card, ...]], ...]
"""Each pile that has unseen cards, with its cards up to the topmost of those."""
RECENT = 128
"""The plain search looks back over between this many positions and twice as many."""


def stand_in_positions(view: View) -> tuple[list[State], Hidden]:
    """Return the view's recent positions, with the same stand-ins for the unseen cards in all.

    Rules may fail on `UNKNOWN`. The stand-ins follow from the oldest position, so they stay the
    same until the player sees a new card.
    """
    known = [*view.history[max(0, len(view.history) // RECENT - 1) * RECENT :], view.state]
    if not view.unseen:
        return known, ()
    sample = replace(view, state=known[0], step=view.step + 1 - len(known)).sample(0)
    stand_ins = [
        sample[name][index]
        for name, cards in known[0].piles.items()
        for index, card in enumerate(cards)
        if card is UNKNOWN
    ]
    # A shuffle makes the player lose track of cards, and what came before it of no use.
    positions = [_fill(s, stand_ins) for s in known if count_unknown(s) == len(stand_ins)]
    if count_unknown(view.state) != len(stand_ins):
        positions = [view.sample(0)]
    return positions, hidden_in(view.state, positions[-1])


def hidden_in(known: State, filled: State) -> Hidden:
    return tuple(
        (name, filled[name][: len(cards) - cards[::-1].index(UNKNOWN)])
        for name, cards in known.piles.items()
        if UNKNOWN in cards
    )


def with_stand_ins(known: State, unseen: Sequence[Card]) -> State:
    """Replace the `UNKNOWN` cards with the unseen ones, face down and in their own order."""
    return _fill(known, [card.down for card in unseen]) if unseen else known


def _fill(state: State, stand_ins: list[Card]) -> State:
    left = iter(stand_ins)
    return state.with_piles(
        {
            name: [next(left, card) if card is UNKNOWN else card for card in cards]
            for name, cards in state.piles.items()
            if UNKNOWN in cards
        }
    )


def disturbs(hidden: Hidden, before: State, after: State) -> bool:
    """Return whether an unseen card was turned or moved."""
    old, new = before.piles, after.piles
    for name, cards in hidden:
        if new[name] is not old[name] and new[name][: len(cards)] != cards:
            return True
    return False


def draws_unseen(hidden: Hidden, state: State, move: Move) -> bool:
    """Return whether a move takes an unseen card, and does not merely uncover one."""
    return any(
        name == move.source and len(cards) > len(state[name]) - move.count for name, cards in hidden
    )


def shuffles(before: State, after: State) -> bool:
    """Return whether a move called `State.shuffle`, whose outcome no view can foresee."""
    return before._data.get(SEED) != after._data.get(SEED)
