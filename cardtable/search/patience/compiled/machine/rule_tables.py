"""Fill a `Machine` with the tables of a spec's rules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from cardtable.api import Build, Card, State
from cardtable.api.patience.board import Board
from cardtable.api.patience.build import ALL_FACES, followers, of_ranks, rank_from
from cardtable.api.patience.goals import DOWN_IN_SUIT
from cardtable.api.patience.piles import BEATEN_BY
from cardtable.api.patience.spec import REDEALS, Group, Spec
from cardtable.search.patience.compiled.machine import layout
from cardtable.search.patience.compiled.machine.layout import (
    CODES,
    DOWN,
    MOST_COVERS,
    MOST_PILES,
    SIZE,
    Machine,
)
from cardtable.search.patience.compiled.machine.memory import Row

FACE_OF = {card: face for face, card in enumerate(ALL_FACES)}
_MOST_REDEALS = 100
_NO_PILE = Group(kind="reserve", piles=(), gives="nothing")


def pile_order(spec: Spec) -> list[str]:
    """List the piles. The waste and the stock come last, whether or not the game has them."""
    others = [p for g in spec.groups if g.kind not in ("waste", "stock") for p in g.piles]
    return [*others, "waste", "stock"]


def fits_machine(board: Board, opening: State) -> bool:
    spec, piles = board.spec, len(pile_order(board.spec))
    covers = [over for group in spec.groups for over in group.covers]
    covered = Counter(pile for over in covers for pile in over)
    return (
        piles < MOST_PILES
        and piles + 3 + sum(map(len, opening.piles.values())) < SIZE
        and len(spec.groups) < layout.MOST_GROUPS
        and max([0, *map(len, covers), *covered.values()]) < MOST_COVERS
        and opening.data.get(REDEALS, 0) <= _MOST_REDEALS
    )


def bits_of(cards: Iterable[Card]) -> int:
    return sum({1 << FACE_OF[card] for card in cards})


@cache
def follow_table(build: Build | None) -> list[int]:
    return [bits_of(followers(build)[card]) if build else 0 for card in ALL_FACES]


def put(row: Row, start: int, values: Iterable[int]) -> None:
    for index, value in enumerate(values, start):
        row[index] = value


def end_builds_at(base: int, spec: Spec, m: Machine) -> None:
    """Stop builds at the deal's base rank.

    `follow` is the only table that depends on the deal. Those derived from it may allow too much.
    """
    for number, group in enumerate(spec.groups):
        if group.ends_at_base:
            follow = zip(ALL_FACES, follow_table(group.build), strict=True)
            put(m.follow, number * CODES, [bits * (card.rank != base) for card, bits in follow])


class RuleTables:
    """Fills a machine with what the rules need."""

    def __init__(self, board: Board, pack: Sequence[Card], opening: State) -> None:
        self.machine = m = Machine()
        self._board, self._spec, self._pack = board, board.spec, pack
        self._names = pile_order(board.spec)
        self._index = {name: index for index, name in enumerate(self._names)}
        group_of = {name: group for group in board.spec.groups for name in group.piles}
        self._groups = [group_of.get(name, _NO_PILE) for name in self._names]
        self._cards = [card.up for name in self._names for card in opening.piles.get(name, ())]
        m.piles, m.waste, m.stock = (len(self._names) - n for n in (0, 2, 1))
        m.size = m.piles + 3 + len(self._cards)
        self._fill_cards()
        self._fill_groups()
        self._fill_piles()
        self._fill_stock()

    def _list(self, piles: Iterable[str]) -> list[int]:
        return [*map(self._index.__getitem__, piles), len(self._names)]

    def _piles_where(self, tests: Iterable[object]) -> list[int]:
        return self._list(name for name, test in zip(self._names, tests, strict=True) if test)

    def _fill_cards(self) -> None:
        m, board, copies = self.machine, self._board, Counter(self._cards)
        for face, card in enumerate(ALL_FACES):
            m.bit[face], m.rank[face], m.copies[face] = 1 << face, card.rank, copies[card]
            m.lane[face] = 16 * (face // 13 % 4)
            m.alike[face] = bits_of(of_ranks((card.rank,)))
            m.beats[face] = bits_of(BEATEN_BY.get(card, ()))
            m.partners[face] = bits_of(other for other in ALL_FACES if board.is_pair(card, other))
            m.by_code[face] = sum(other.code < card.code for other in ALL_FACES)
            for base in range(1, 14):
                m.ranks_from[64 * base + face] = rank_from(base, card)
        put(m.in_suit, 0, follow_table(DOWN_IN_SUIT))

    def _fill_groups(self) -> None:
        m = self.machine
        for number, group in enumerate(self._spec.groups):
            follow, runs = follow_table(group.build), follow_table(group.runs)
            put(m.follow, number * CODES, follow)
            put(m.runs, number * CODES, runs)
            put(m.joins, number * CODES, map(int.__and__, follow, runs if group.runs else follow))
            if group.build and group.fit == "one-way":
                put(m.upward, number * CODES, follow_table(replace(group.build, direction="up")))
                put(
                    m.downward, number * CODES, follow_table(replace(group.build, direction="down"))
                )
            for base in range(1, 14):
                starters = of_ranks(group.starts, base if group.from_base else 1)
                m.starts[number * 16 + base] = bits_of(starters)
            for card in of_ranks(group.starts):
                m.rooted[FACE_OF[card]] |= 1 << number

    def _fill_piles(self) -> None:
        m, board, spec, groups = self.machine, self._board, self._spec, self._groups
        m.group[m.piles] = m.previous[m.piles] = 255
        for pile, (name, group) in enumerate(zip(self._names, groups, strict=True)):
            piles = board.group_of.get(name)
            m.kind[pile] = layout.TALON if pile >= m.waste else layout.KINDS.index(group.kind)
            m.group[pile] = spec.groups.index(group) if piles else len(spec.groups)
            m.last[pile] = self._index[group.piles[-1]] if piles else pile
            m.previous[pile] = self._index[(piles and piles.previous(name)) or name]
            m.gives[pile] = layout.GIVES.index(group.gives)
            m.fit[pile] = layout.FITS.index(group.fit)
            m.takes[pile] = layout.TAKES.index(group.takes)
            m.holds[pile] = 255 if group.holds is None else min(group.holds, 255)
            m.turns_up[pile], m.needs_room[pile] = group.turns_up, bool(group.room)
            if group.goal == "one":
                m.goal[pile] = layout.ANYTHING if name == group.piles[0] else layout.EMPTY
            else:
                m.goal[pile] = layout.GOALS.index(group.goal)
            covers = piles.covers if piles else {}
            covered = [other for other, over in covers.items() if name in over]
            put(m.covers, pile * MOST_COVERS, self._list(covers.get(name, ())))
            put(m.covered, pile * MOST_COVERS, self._list(covered if covers else [name]))
            put(m.refills, pile * MOST_PILES, self._list(group.refill))
            put(m.links, pile * MOST_PILES, (self._link(name, other) for other in self._names))
        put(m.givers, 0, self._piles_where(group.gives != "nothing" for group in groups))
        takers = [g for g in board.suit_takers if not g.group.collects] + board.takers
        put(m.takers, 0, self._list(pile for g in takers for pile in g.names))
        put(m.collectors, 0, self._piles_where(group.collects for group in groups))
        put(m.refilled, 0, self._piles_where(group.refill for group in groups))
        put(m.to_win, 0, self._piles_where(m.goal[pile] for pile in range(m.piles)))

    def _link(self, target: str, source: str) -> int:
        board = self._board
        if target not in board.group_of or source not in board.group_of:
            return 0
        group = board.group_of[target].group
        onto, into = (source not in barred for barred in board.group_of[target].barred[target])
        return (
            layout.ONTO_CARDS * onto
            | layout.INTO_SPACE * (onto if group.kind == "discard" else into and source != target)
            | layout.PAIRS_WITH * board.may_pair(source, target)
            | layout.ROOM_CELL * bool(group.room and source in group.room.cells)
            | layout.ROOM_SPACE * bool(group.room and source in group.room.spaces)
        )

    def _fill_stock(self) -> None:
        m, spec = self.machine, self._spec
        draw, gather, pairs = spec.draw, spec.gather, spec.pairs
        put(m.onto, 0, self._list(draw.onto if draw and spec.deals_rows else ()))
        if draw:
            m.draws, m.deals_rows = 0 if spec.deals_rows else draw.count, spec.deals_rows
            m.row_spaces, m.redeal_draws = layout.SPACES.index(draw.spaces), draw.redeal_draws
            m.turns_over = bool(m.draws) and draw.redeals != 0
            m.endless = draw.redeals is None
        if pairs:
            m.pairs, m.top_two, m.discard = True, pairs.top_two, self._index[pairs.to]
        if gather:
            m.gathers, m.endless, m.from_stock = True, gather.times is None, gather.from_stock
            m.order = layout.ORDERS.index(gather.order)
            put(m.gathered, 0, (name in gather.piles for name in self._names))
            put(m.drops, 0, self._list(drop.pile for drop in gather.drops))
            put(m.drops_down, 0, (0 if drop.face_up else DOWN for drop in gather.drops))
