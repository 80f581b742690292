"""Works out what one move tells a seat about the cards that it has not seen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardtable.api import UNKNOWN, Card, Game, Move, State
from cardtable.engine.visibility.memory import without
from cardtable.engine.visibility.probing import BIT, Probe, ProbeResult, mask_of


class Evidence(NamedTuple):
    """What one move shows about the unseen cards. The fields are applied in this order."""

    unseen: int
    """The bit mask of the cards that were unseen before the move."""
    revealed: Sequence[tuple[int, Sequence[str]]]
    """Each card that came to light, and the piles that it may have come from."""
    findings: Sequence[ProbeResult]
    lost: Sequence[tuple[str, Sequence[Card]]]
    """Known cards that can no longer be placed, by the pile that they were in."""
    mixed: Sequence[str]
    """Piles that exchanged unseen cards."""
    sizes: Mapping[str, int]
    """How many unseen cards each pile then has."""
    stocks: Sequence[str]
    hands: Sequence[str]


def unknown_sizes(known: State) -> dict[str, int]:
    return {name: count for name, cards in known.piles.items() if (count := cards.count(UNKNOWN))}


def unseen_in(game: Game, known: State) -> list[Card]:
    return list((Counter(game.pack()) - _placed(known)).elements())


# A seat's views share their past, so the cache lets each move be examined once.
@lru_cache(maxsize=2048)
def evidence_of(game: Game, seat: int, before: State, move: Move, after: State) -> Evidence:
    """Return what a move shows, given what the seat knew before and after it."""
    was, now = _placed(before), _placed(after)
    sizes, old_sizes = unknown_sizes(after), unknown_sizes(before)
    shrunk = [name for name, size in old_sizes.items() if size > sizes.get(name, 0)]
    source = [move.source] if move.source in old_sizes else []
    named = without([card.up for card in move.cards], before.piles.get(move.source, ()))
    named = named if source else []
    others = without((now - was).elements(), named)
    origins = list(dict.fromkeys(shrunk + source))
    unseen = unseen_in(game, before)

    lost, missing = [], list((was + Counter(named) - now).elements())
    for name, cards in before.piles.items():
        gone = without([card.up for card in cards], [card.up for card in after[name]])
        gone += named if name == move.source else []
        if here := without(gone, without(gone, missing)):
            lost.append((name, here))
            missing = without(missing, here)

    # The rules are tried on the table as hindsight shows it.
    table = _with_cards(before, move.source, named, None)
    is_whole = not others or len(origins) == 1
    if others and is_whole:
        place = move.position if origins == source else None
        table = _with_cards(table, origins[0], others, place)
    rest = without(unseen, named + others * is_whole)
    findings: list[ProbeResult] | None = []
    mixed = []
    if sum(unknown_sizes(table).values()) > len(rest):
        pass  # The table holds cards that the pack does not, so no fill can be made.
    elif move.secret and before.turn != seat:
        if source and len(after[move.source]) == len(before[move.source]):
            mixed = origins
    else:
        probe = Probe(game, seat, table, move, after, rest)
        mixed = probe.mixed_piles()
        findings = probe.findings() if is_whole else None
        if findings is None:
            findings = Probe(game, seat, table, move, None, rest).findings()
    return Evidence(
        unseen=mask_of(unseen),
        revealed=[(BIT[card], source) for card in named] + [(BIT[c], origins) for c in others],
        findings=[found for found in findings or () if found.none_of or found.one_of],
        lost=lost,
        mixed=mixed,
        sizes=sizes,
        stocks=[name for name in old_sizes if before.role(name).kind == "stock"],
        hands=[name for name in sizes if after.role(name).kind == "hand"],
    )


def _placed(known: State) -> Counter[Card]:
    return Counter([c.up for cards in known.piles.values() for c in cards if c is not UNKNOWN])


def _with_cards(known: State, pile: str, cards: Sequence[Card], place: int | None) -> State:
    """Put cards in place of the pile's topmost unseen ones, or at `place`."""
    if not cards:
        return known
    changed, is_hand = list(known[pile]), known.role(pile).kind == "hand"
    places = [index for index, card in enumerate(changed) if card is UNKNOWN][::-1]
    for index, card in zip([place] if place in places else places, cards, strict=False):
        assert index is not None
        changed[index] = card if is_hand else card.down
    return known.with_piles({pile: changed})
