"""Which card on the screen becomes which card of the next state."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from cardtable.api import Card, State
from cardtable.engine.knowledge import without
from cardtable.ui.table.card_item import CardItem


def match_items(
    old: Mapping[str, list[CardItem]],
    state: State,
    is_closed: Callable[[str], bool],
    make_item: Callable[[Card], CardItem],
) -> tuple[dict[str, list[CardItem]], list[CardItem]]:
    """The items for each pile of the state, and any left over. Cards stay put where they can."""
    staying: dict[str, list[CardItem | None]] = {}
    loose: defaultdict[Card, list[CardItem]] = defaultdict(list)
    for pile in old.keys() | state.piles.keys():
        items, cards = list(old.get(pile, ())), state.piles.get(pile, ())
        if is_closed(pile):
            staying[pile] = _keep_closed(items, cards)
        else:
            staying[pile] = [_take(items, card) for card in cards]
        for item in items:
            loose[item.card.up].append(item)
    piles: dict[str, list[CardItem]] = {}
    for pile, cards in state.piles.items():
        if is_closed(pile):
            kept = [item.card for item in staying[pile] if item]
            cards = (*kept, *without(cards, kept))
        piles[pile] = []
        for kept_item, card in zip(staying[pile], cards, strict=True):
            found = kept_item or (loose[card.up].pop() if loose[card.up] else make_item(card))
            found.card = card
            piles[pile].append(found)
    return piles, [item for items in loose.values() for item in items]


def _take(items: list[CardItem], card: Card) -> CardItem | None:
    index = next((i for i, item in enumerate(items) if item.card.up is card.up), None)
    return None if index is None else items.pop(index)


def _keep_closed(items: list[CardItem], cards: tuple[Card, ...]) -> list[CardItem | None]:
    """Cards leave a closed hand from its end, since their true place might give others away."""
    held = [item.card for item in items]
    leaving = without(held, cards)
    kept = without(held, leaving)
    for item, card in zip(items, kept + leaving, strict=True):
        item.card = card
    staying: list[CardItem | None] = [*items[: len(kept)]]
    del items[: len(kept)]
    return staying + [None] * (len(cards) - len(kept))
