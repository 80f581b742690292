"""These rules of thumb rate Ristiseiska's moves, and give the hint its reasons."""

from cardtable.api import Card, Move, State, card_sign, make_pack, tr
from cardtable_table_games.dealing import hand_of
from cardtable_table_games.ristiseiska_rows import BEFORE, awaited_by

_FOR_ANOTHER = 0.25
"""Opening the way for another seat's card costs this much. Doing so for one's own gains 1."""


def _way_to(card: Card) -> list[Card]:
    """Return the cards of its suit that have to be played first, the nearest first."""
    return [] if card.rank == 7 else [BEFORE[card][0], *_way_to(BEFORE[card][0])]


_WAY = {card: _way_to(card) for card in make_pack()}
_BEHIND = {card: frozenset(c for c, way in _WAY.items() if card in way) for card in _WAY}


def rate(state: State, move: Move) -> float:
    if not move.cards:
        return -20
    card, hand = move.cards[0], state[hand_of(state)]
    if move.secret:
        return _waits_for(state, card) - 2 * len(_BEHIND[card].intersection(hand))
    own = [other for other in hand if other in _BEHIND[card]]
    if not own:
        return -_FOR_ANOTHER * len(_BEHIND[card]) + (10 if card.rank in (1, 13) else 0)
    furthest = max([_waits_for(state, other) for other in own])
    return 1 + furthest + 0.2 * len(own) - 0.1 * len(_BEHIND[card])


def reason(state: State, move: Move) -> str:
    if not move.cards:
        return ""
    card, hand = move.cards[0], state[hand_of(state)]
    if move.secret:
        waits = _waits_for(state, card)
        return tr("It waits for {n} cards that others hold.", n=waits) if waits > 1 else ""
    if own := [other for other in hand if other in _BEHIND[card]]:
        furthest = max(own, key=lambda other: len(_WAY[other]))
        return tr("Opens the way toward your {card}.", card=card_sign(furthest))
    if not _BEHIND[card]:
        return tr("It ends its row, so it helps nobody else.")
    held = [c for c in hand if c is not card and not awaited_by(state, c)]
    blocker = max(held, key=lambda other: len(_BEHIND[other].difference(hand)), default=None)
    if blocker and len(_BEHIND[blocker].difference(hand)) > len(_BEHIND[card]):
        return tr("Holds back {card}, which more cards are waiting for.", card=card_sign(blocker))
    return ""


def _waits_for(state: State, card: Card) -> int:
    """Count the cards that other seats must play before this one fits."""
    hand, count = state[hand_of(state)], 0
    while card.rank != 7 and (first := awaited_by(state, card)):
        card, count = first, count + (first not in hand)
    return count
