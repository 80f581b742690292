"""How far the piles of a group are from its goal."""

from collections.abc import Iterator
from itertools import pairwise

from cardtable.api.cards import Pile
from cardtable.api.patience.build import Build, followers, of_ranks
from cardtable.api.patience.spec import SUIT_SIZE, Group
from cardtable.api.state import State

DOWN_IN_SUIT = Build("down", "same")


def rows_in_order(group: Group, state: State) -> Iterator[tuple[tuple[str, ...], int]]:
    """Yield each row of piles, and how many of them from its head hold the right card."""
    assert group.build
    follow = followers(group.build)
    for start in range(0, len(group.piles), group.width):
        row, wanted, length = group.piles[start : start + group.width], of_ranks(group.starts), 0
        while length < len(row) - 1 and (card := state.top(row[length])) and card in wanted:
            wanted, length = follow[card], length + 1
        yield row, length


def is_whole_suit(cards: Pile, build: Build = DOWN_IN_SUIT) -> bool:
    return len(cards) == SUIT_SIZE and all(build.fits(b, a) for a, b in pairwise(cards))


def is_met(group: Group, state: State) -> bool:
    piles = [state._piles[pile] for pile in group.piles]
    match group.goal:
        case "empty":
            return not any(piles)
        case "aces":
            return all(card.rank == 1 for cards in piles for card in cards)
        case "suits":
            return all(map(is_whole_suit, filter(None, piles)))
        case "rows":
            return all(length == len(row) - 1 for row, length in rows_in_order(group, state))
        case "one":
            return not any(piles[1:])
    return True


def progress(group: Group, state: State) -> int:
    """Count the cards that lie where the group's goal wants them. A pile to clear counts 0."""
    piles = [state._piles[pile] for pile in group.piles]
    if group.goal == "rows":
        return sum(length for _, length in rows_in_order(group, state))
    if group.goal == "one":
        return piles.count(())
    if group.goal == "suits":
        return sum(DOWN_IN_SUIT.fits(b, a) for cards in piles for a, b in pairwise(cards))
    if group.fit == "rooted":
        return sum(len(cards) for cards in piles if cards and cards[0].rank in group.starts)
    return sum(map(len, piles)) if group.kind == "foundation" or group.fit == "beaten" else 0
