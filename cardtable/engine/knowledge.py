"""What a seat knows: the table with UNKNOWN for each card that it has not seen or has lost."""

from collections.abc import Iterable

from cardtable.api import UNKNOWN, Card, State
from cardtable.api.state import hand_owner


def is_closed_hand(pile: str, seat: int) -> bool:
    return hand_owner(pile) not in (None, seat)


def in_sight(state: State, seat: int) -> State:
    """What a seat sees right now, with no memory."""
    return state.with_piles(
        {
            name: [UNKNOWN] * len(cards)
            if is_closed_hand(name, seat)
            else [card if card.face_up else UNKNOWN for card in cards]
            for name, cards in state.piles.items()
        }
    )


def observe(known: State, before: State, after: State, seat: int) -> State:
    """What a seat knows after watching the table go from `before` to `after`.

    Cards that go into hiding stay known only if every card that went into hiding was known.
    That may forget too much, but it can never give a card away.
    """
    kept: dict[str, list[Card]] = {}
    arrived: dict[str, list[Card]] = {}
    left_known: list[Card] = []
    left_hands: dict[str, list[Card]] = {}
    in_the_open: list[Card] = []
    for name, cards in after.piles.items():
        old = before[name]
        if cards == old:
            continue
        if is_closed_hand(name, seat):
            left_hands[name] = without(old, cards)
            arrived[name] = without(cards, old)
            kept[name] = [card for card in known[name] if card is not UNKNOWN]
        else:
            same = _common_start(old, cards)
            kept[name] = list(known[name][:same])
            left_known += [card.up for card in known[name][same:] if card is not UNKNOWN]
            arrived[name] = list(cards[same:])
            in_the_open += [card for card in cards[same:] if card.face_up]

    for name, left in left_hands.items():
        if without(left, in_the_open):
            # A card left this hand unseen, and it could have been any of them.
            kept[name] = []
        else:
            staying = without(kept[name], left)
            left_known += without(kept[name], staying)
            kept[name] = staying

    into_hiding = sum(map(len, arrived.values())) - len(in_the_open)
    followed = len(without(left_known, in_the_open)) == into_hiding
    piles = dict(known.piles)
    for name, pile in kept.items():
        if name in left_hands:
            # Sorted, because the order of a hand would tell where the unknown cards fit in.
            hand = sorted(pile + arrived[name] if followed else pile, key=str)
            piles[name] = (*hand, *[UNKNOWN] * (len(after[name]) - len(hand)))
        else:
            piles[name] = (*pile, *[c if followed or c.face_up else UNKNOWN for c in arrived[name]])
    return after.with_piles(piles)


def count_unknown(known: State) -> int:
    return sum([cards.count(UNKNOWN) for cards in known.piles.values()])


def unseen_cards(known: State, state: State) -> tuple[Card, ...]:
    unseen: list[Card] = []
    for name, cards in known.piles.items():
        if UNKNOWN in cards:
            unseen += without(state[name], [card for card in cards if card is not UNKNOWN])
    return tuple(sorted([card.up for card in unseen], key=lambda card: card.code))


def _common_start(old: tuple[Card, ...], new: tuple[Card, ...]) -> int:
    shortest = min(len(old), len(new))
    if old[:shortest] == new[:shortest]:
        return shortest
    return next(i for i in range(shortest) if old[i] is not new[i])


def without(cards: Iterable[Card], removed: Iterable[Card]) -> list[Card]:
    rest = list(cards)
    for card in removed:
        if card in rest:
            rest.remove(card)
    return rest
