"""Matches the card items on the screen to the cards of the next position.

A card in sight is known by its face. An unseen card keeps its item where it can.
"""

from collections.abc import Callable, Mapping, Sequence

from cardtable.api import UNKNOWN, Card, State
from cardtable.ui.table.items.card_item import CardItem


def match_items(
    old: Mapping[str, list[CardItem]],
    state: State,
    lifted: Sequence[CardItem],
    target: str,
    make_item: Callable[[Card], CardItem],
) -> tuple[dict[str, list[CardItem]], list[CardItem]]:
    """Return the items for each pile, and any that are left over.

    `lifted` were picked up to go to `target`. An unchanged pile keeps the same list object.
    """
    unseen_lifted = [item for item in lifted if item.card is UNKNOWN]
    same = {
        pile: items
        for pile, items in old.items()
        if tuple([item.card for item in items]) == state.piles.get(pile)
        and not any(item in items for item in unseen_lifted)
    }
    left = {
        pile: [item for item in items if item not in unseen_lifted]
        for pile, items in old.items()
        if pile not in same
    }
    placed = {
        pile: [_take(left.get(pile, []), card) for card in cards]
        for pile, cards in state.piles.items()
        if pile not in same
    }

    def fill(piles: Sequence[str], find: Callable[[str, Card], CardItem | None]) -> None:
        for pile in piles:
            items = placed[pile]
            for position, card in enumerate(state[pile]):
                items[position] = items[position] or find(pile, card)

    def from_elsewhere(pile: str, card: Card) -> CardItem | None:
        taken = (_take(items, card) for items in left.values() if items)
        return None if card is UNKNOWN else next(filter(None, taken), None)

    piles = list(placed)
    fill(piles, from_elsewhere)
    # These lie still, or turn over where they lie.
    fill(piles, lambda pile, card: left[pile].pop(0) if left.get(pile) else None)
    fill([target] if target in placed else [], lambda *_: _pop(unseen_lifted))
    loose = unseen_lifted + [item for items in left.values() for item in items]
    fill(piles, lambda pile, card: _pop(loose) or make_item(card))
    matched = {pile: list(filter(None, items)) for pile, items in placed.items()}
    for pile, items in matched.items():
        for item, card in zip(items, state[pile], strict=True):
            item.card = card
    return {pile: same[pile] if pile in same else matched[pile] for pile in state.piles}, loose


def _take(items: list[CardItem], card: Card) -> CardItem | None:
    if card is not UNKNOWN:
        for index, item in enumerate(items):
            if item.card.up is card.up:
                return items.pop(index)
    return None


def _pop(items: list[CardItem]) -> CardItem | None:
    return items.pop() if items else None
