"""Finds the dealing order that lays out given piles, in any game, by asking it to deal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product, zip_longest

from cardtable.api import Card, Game, State, tr
from cardtable.engine.game.notation import check_pack
from cardtable.support.errors import InputError

_SWAPS_A_CARD = 8
"""One swap a card is enough, unless the deal moves certain cards, as when kings sink."""

_Slot = tuple[str, int, Card]


def piles_of(state: State, kind: str) -> list[str]:
    return [pile for pile in state.piles if state.role(pile).kind == kind]


def check_columns(given: int, wanted: int) -> None:
    if given != wanted:
        raise InputError(
            tr(
                "The board has {given} columns, and the game has {wanted}.",
                given=given,
                wanted=wanted,
            )
        )


def spread(opening: State, kind: str, cards: Sequence[Card]) -> dict[str, Sequence[Card]]:
    """Share out cards over the piles of a kind, as many to each as a deal gives it."""
    piles: dict[str, Sequence[Card]] = {}
    for pile in piles_of(opening, kind):
        count = len(opening[pile])
        piles[pile], cards = cards[:count], cards[count:]
    if cards and piles:
        piles[pile] = [*piles[pile], *cards]
    elif cards:
        raise misfit()
    return piles


def arrange(game: Game, piles: Mapping[str, Sequence[Card]]) -> tuple[Card, ...]:
    """Return the pack in an order that deals these piles.

    The piles may leave out only those cards whose places follow from the rest.
    """
    openings = [game.deal(cards) for cards in (game.pack(), game.shuffle(1), game.shuffle(2))]
    _check_sizes(openings, piles)
    missing = _missing_cards(game, openings[0], piles)
    slots = [(pile, at, card) for pile, wanted in piles.items() for at, card in enumerate(wanted)]
    slots.sort(key=lambda slot: slot[1])
    for guess in _guesses(game, openings[0], piles):
        cards = _improved(game, guess, slots)
        if cards and all(len(game.deal(cards)[pile]) == len(piles[pile]) for pile in piles):
            if _place_is_open(game, cards, missing, piles):
                check_pack(game, [*(Counter(cards) - Counter(missing)).elements()])
            return tuple(cards)
    raise misfit()


def arrange_with_foundations(
    game: Game, piles: Mapping[str, Sequence[Card]], homes: Sequence[Card]
) -> tuple[Card, ...]:
    """Do as `arrange` does, given also the cards that start on the foundations.

    Their order counts only where the deal decides it, since other programs have their own.
    """
    if not homes:
        return arrange(game, piles)
    try:
        return arrange(game, {**piles, **spread(game.deal(game.pack()), "foundation", homes)})
    except InputError:
        with suppress(InputError):
            opening = game.deal(cards := arrange(game, piles))
            dealt = [card.up for pile in piles_of(opening, "foundation") for card in opening[pile]]
            if Counter(homes) <= Counter(dealt):
                return cards
        raise


def _check_sizes(openings: Sequence[State], piles: Mapping[str, Sequence[Card]]) -> None:
    """Check each pile's size, unless the sizes in this game differ from deal to deal."""
    if any(len({len(opening[pile]) for opening in openings}) > 1 for pile in piles):
        return
    for pile, wanted in piles.items():
        if len(wanted) != len(openings[0][pile]):
            raise InputError(
                tr(
                    "The pile {pile} has {given} cards, and a deal gives it {dealt}.",
                    pile=pile,
                    given=len(wanted),
                    dealt=len(openings[0][pile]),
                )
            )


def _missing_cards(game: Game, opening: State, piles: Mapping[str, Sequence[Card]]) -> list[Card]:
    """Return the cards that the piles leave out, or refuse piles that are not from the pack."""
    pack = Counter(game.pack())
    listed = Counter(card for cards in piles.values() for card in cards)
    # A deal may add a card that is not in the pack, such as a wild joker.
    listed -= Counter(card.up for pile in piles for card in opening[pile]) - pack
    unlisted = [pile for pile in opening.piles if pile not in piles]
    on_foundations = sum(len(opening[p]) for p in unlisted if opening.role(p).kind == "foundation")
    implied = min(on_foundations or 1, pack.total() - listed.total())
    missing = [*(pack - listed).elements()]
    check_pack(game, [*listed.elements(), *(missing if len(missing) == implied else ())])
    return missing


def _place_is_open(
    game: Game, cards: Sequence[Card], missing: Sequence[Card], piles: Mapping[str, Sequence[Card]]
) -> bool:
    """Return whether the missing cards could lie another way. Cards of one rank count as alike."""
    other = next((card for card in missing if card.rank != missing[0].rank), None)
    if other is None:
        return False
    dealt = game.deal(cards)
    return any(
        (state := game.deal(swapped)).piles != dealt.piles
        and all(state[pile] == dealt[pile] for pile in piles)
        for swapped in _swaps(cards, (missing[0], other))
    )


def _guesses(game: Game, opening: State, piles: Mapping[str, Sequence[Card]]) -> list[list[Card]]:
    """Return the pack as if the columns were dealt in rows, then one by one, and unshuffled."""
    columns = [piles.get(pile, ()) for pile in piles_of(opening, "column")]
    by_rows = [card for row in zip_longest(*columns) for card in row if card]
    by_columns = [card for column in columns for card in column]
    kinds = {pile: opening.role(pile).kind for pile in piles}
    rest = [
        card for pile in piles if kinds[pile] not in ("column", "stock") for card in piles[pile]
    ]
    rest += [card for pile in piles if kinds[pile] == "stock" for card in reversed(piles[pile])]
    pack = list(game.pack())
    rest += (Counter(pack) - Counter(by_rows + rest)).elements()
    for extra in (Counter(by_rows + rest) - Counter(pack)).elements():
        (rest if extra in rest else by_rows).remove(extra)
    return [guess for guess in (by_rows + rest, by_columns + rest, pack) if len(guess) == len(pack)]


def _improved(game: Game, cards: list[Card], slots: Sequence[_Slot]) -> list[Card] | None:
    """Swap cards until the deal fills every slot. Return None if that leads nowhere."""
    tried: set[tuple[Card, ...]] = set()
    while tuple(cards) not in tried and len(tried) < _SWAPS_A_CARD * len(cards):
        tried.add(tuple(cards))
        right = _count_right(state := game.deal(cards), slots)
        if right == len(slots):
            return cards
        pile, at, card = slots[right]
        if at >= len(state[pile]):
            break
        # If the pack has a card twice, take the swap that puts one more slot right.
        for swapped in _swaps(cards, (state[pile][at].up, card)):
            cards = swapped
            if _count_right(game.deal(cards), slots) > right:
                break
    return None


def _swaps(cards: Sequence[Card], pair: tuple[Card, Card]) -> Iterator[list[Card]]:
    """Yield the pack with two cards swapped, once for each choice among their twins."""
    for one, other in product(*([i for i, c in enumerate(cards) if c is card] for card in pair)):
        swapped = list(cards)
        swapped[one], swapped[other] = cards[other], cards[one]
        yield swapped


def _count_right(state: State, slots: Sequence[_Slot]) -> int:
    for count, (pile, at, card) in enumerate(slots):
        if at >= len(state[pile]) or state[pile][at].up is not card:
            return count
    return len(slots)


def misfit() -> InputError:
    return InputError(tr("No deal of this game lays the cards out like that."))
