"""The deal in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from cardtable.api.cards import RANKS, Card, Pile, make_pack
from cardtable.api.patience import dealing
from cardtable.api.patience.assembly import piles_of
from cardtable.api.patience.board import Board
from cardtable.api.patience.rulebook.words import Names, listing, paragraph
from cardtable.api.patience.spec import Group, Spec
from cardtable.api.state import State
from cardtable.api.text import card_name, rank_name, tr, trn


def the_deal(board: Board, pack: Sequence[Card], names: Names) -> str:
    spec = board.spec
    state = dealing.deal(spec, board.blocks, pack)
    homes = names.groups("foundation")
    parts: list[Sequence[Group]] = [
        (group,)
        for group in spec.groups
        if group.piles and group.kind not in ("foundation", "stock")
    ]
    parts += [homes] * bool(homes) + [(group,) for group in spec.of_kind("stock")]
    lines = [
        f"- **{names.title(groups)}:** {text}"
        for groups in parts
        if (text := paragraph(_dealt_to(groups, spec, state)))
    ]
    dealt = sum(map(len, state.piles.values())) - sum(d.pick == "extra" for d in spec.drops)
    unused = tr("Those that are left after the deal are not used.") if dealt < len(pack) else ""
    return "\n".join([paragraph([*_the_pack(pack), unused]), "", *lines])


def _the_pack(pack: Sequence[Card]) -> Iterator[str]:
    cards = [card for card in pack if not card.joker]
    packs, suits = len(cards) // 52, len({card.suit for card in cards})
    if cards and Counter(cards) == Counter(make_pack(packs)):
        yield trn(
            "The game uses one pack of {total} cards.",
            "The game uses {n} packs, {total} cards in all.",
            packs,
            total=len(cards),
        )
    else:
        yield trn(
            "The game uses {total} cards, all of one suit.",
            "The game uses {total} cards, in {n} suits.",
            suits,
            total=len(cards),
        )
    if jokers := len(pack) - len(cards):
        yield trn("One joker is shuffled in.", "{n} jokers are shuffled in.", jokers)


def _dealt_to(groups: Sequence[Group], spec: Spec, state: State) -> Iterator[str]:
    kind, names = groups[0].kind, piles_of(groups)
    piles = [state[pile] for pile in names]
    drops = [drop for drop in spec.drops if drop.pile in names]
    picks, count = {drop.pick for drop in drops}, sum(map(len, piles))
    if kind == "stock" and count:
        yield trn("the last card, face down.", "the remaining {n} cards, face down.", count)
    elif kind == "discard" or (kind in ("stock", "waste") and not count):
        return
    elif names[0] in spec.kings_head:
        yield tr(
            "all the cards, face up. The pack is cut at its first king, and each king starts a "
            "new column, so there are {n} of uneven length.",
            n=len(names),
        )
    elif picks == {"base"}:
        yield trn("one pile.", "{n} piles.", len(piles))
        yield tr(
            "The rank of the first card dealt is the base rank, "
            "and the other cards of that rank go straight to the foundations."
        )
    elif picks == {"named"}:
        cards = [d.card for d in drops]
        said = [card_name(Card(c)) if c[1:] else rank_name(RANKS.index(c) + 1) for c in cards]
        yield trn("one pile.", "{n} piles.", len(piles))
        if len(cards) == len(piles) > 1 and all(card[0] == "A" for card in cards):
            yield tr("Each starts with an ace, taken out before the deal.")
        else:
            yield trn(
                "This card is taken out before the deal, and laid there: {cards}.",
                "These cards are taken out before the deal, and laid there in turn: {cards}.",
                len(cards),
                cards=listing(said),
            )
    elif picks == {"extra"}:
        yield trn("one joker from outside the pack.", "{n} jokers from outside the pack.", count)
    elif kind == "slot":
        yield tr("{n} cards in overlapping rows.", n=count)
        hidden = any(not card.face_up for pile in piles for card in pile)
        yield tr("Those that are covered lie face down.") if hidden else tr("All lie face up.")
    else:
        yield from _sizes(groups[0], piles)
        yield from _faces(piles)
        in_turn = [pile for pile, _ in groupby(drop.pile for drop in drops)]
        if kind == "column" and 1 < len(in_turn) == len(set(in_turn)) < len(drops):
            yield tr("They are dealt a whole pile at a time.")
        if spec.base in names and kind == "foundation":
            yield tr("The rank of that card is the base rank.")
        if names[0] in spec.kings_sink:
            yield tr("Each king is then moved to the bottom of its column.")


def _sizes(group: Group, piles: Sequence[Pile]) -> Iterator[str]:
    sizes, count = [len(pile) for pile in piles], len(piles)
    runs = [(size, len(list(same))) for size, same in groupby(sizes)]
    if not any(sizes):
        yield trn("one pile, empty at the start.", "{n} piles, empty at the start.", count)
    elif count == 1:
        yield trn("one card.", "{n} cards.", sizes[0])
    elif set(sizes) == {1} and group.width > 1 and count > group.width and group.kind != "line":
        yield tr("{n} single cards, in rows of {width}.", n=count, width=group.width)
    elif set(sizes) == {1} and group.kind in ("line", "reserve"):
        yield tr("{n} single cards.", n=count)
    elif set(sizes) == {1}:
        yield tr("{n} piles of one card each.", n=count)
    elif len(runs) == 1:
        yield tr("{n} piles of {size} cards.", n=count, size=sizes[0])
    elif [size for size, _ in runs] == [1, 0]:
        yield trn(
            "{piles} piles, of which the first is dealt a card.",
            "{piles} piles, of which the first {n} are dealt a card each.",
            runs[0][1],
            piles=count,
        )
    elif len(runs) == 2 and min(runs[0]) > 1 and runs[1][0] == 1:
        yield trn(
            "{first} piles of {size} cards, and one of a single card.",
            "{first} piles of {size} cards, and {n} of one card each.",
            runs[1][1],
            first=runs[0][1],
            size=runs[0][0],
        )
    elif len(runs) == 2 and min(runs[0]) > 1 and runs[1][0]:
        (size, first), (other, rest) = runs
        yield trn(
            "{first} piles of {size} cards, and one of {other}.",
            "{first} piles of {size} cards, and {n} of {other}.",
            rest,
            first=first,
            size=size,
            other=other,
        )
    else:
        yield tr("{n} piles, whose sizes are {sizes}.", n=count, sizes=listing(sizes))


def _faces(piles: Sequence[Pile]) -> Iterator[str]:
    hidden = [sum(not card.face_up for card in pile) for pile in piles]
    if not any(hidden):
        if sum(map(len, piles)) > 1:
            yield tr("All lie face up.")
    elif hidden == [max(0, len(pile) - 1) for pile in piles]:
        alone = tr("Only the top card lies face up.")
        yield tr("Only the top card of each lies face up.") if len(piles) > 1 else alone
    else:
        yield tr(
            "From the first pile to the last, the number of cards that lie face down is {counts}.",
            counts=listing(hidden),
        )
