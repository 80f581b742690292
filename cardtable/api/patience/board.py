"""The moves that a spec allows, and where they lead."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import permutations
from typing import get_args

from cardtable.api.cards import Card
from cardtable.api.moves import GATHER, Move
from cardtable.api.patience import dealing, goals
from cardtable.api.patience.assembly import assemble, piles_of
from cardtable.api.patience.base import Block, OwnBlock
from cardtable.api.patience.build import ALL_FACES
from cardtable.api.patience.piles import Offer, Piles
from cardtable.api.patience.spec import REDEALS, Kind
from cardtable.api.state import State

shared_move = cache(Move)
DRAW = Move("stock", "waste")
REDEAL = Move("waste", "stock")

Match = tuple[Card, str, frozenset[str]]
"""A card, a pile that takes it, and the piles that it must not come from."""


class Board:
    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = tuple(blocks)
        self.spec = spec = assemble(self.blocks)
        every = piles_of(spec.groups)
        self.groups = tuple(Piles(group, every) for group in spec.groups)
        self.group_of = {pile: group for group in self.groups for pile in group.names}
        self.own = {p: b for b in self.blocks if isinstance(b, OwnBlock) for p in b.piles}
        self.homes = frozenset(piles_of(spec.of_kind("foundation")))
        self.to_clear = piles_of(group for group in spec.groups if group.goal == "empty")
        self.to_arrange = tuple(g for g in spec.groups if g.goal not in ("any", "empty"))
        self.scoring = tuple(
            g
            for g in spec.groups
            if g.kind == "foundation" or g.fit == "beaten" or g in self.to_arrange
        )
        self.automatic = bool(self.own) or any(g.collects or g.refill for g in spec.groups)
        best_first = sorted(self.groups, key=lambda g: get_args(Kind).index(g.group.kind))
        self.takers = [g for g in best_first if g.group.sources and g.group.takes != "suit"]
        self.suit_takers = [g for g in self.groups if g.group.takes == "suit"]
        self._givers = [g for g in self.groups if g.group.gives != "nothing"]
        self._collectors = [g for g in self.groups if g.group.collects]
        self._refills = [(pile, g.refill) for g in spec.groups if g.refill for pile in g.piles]
        self._whole = frozenset(piles_of(g for g in spec.groups if g.takes == "column"))
        self.sorts_suits = bool(self.suit_takers) or any(g.goal == "suits" for g in spec.groups)

    def won(self, state: State) -> bool:
        if any(map(state._piles.__getitem__, self.to_clear)):
            return False
        return all(goals.is_met(group, state) for group in self.to_arrange)

    # Moves

    def offers(self, state: State) -> list[Offer]:
        offers = []
        for group in self._givers:
            offers += group.offers(state)
        for pile, block in self.own.items():
            if cards := state[pile]:
                offers += [
                    (cards[-n], pile, n) for n in block.gives(state, pile) if n <= len(cards)
                ]
        return offers

    def card_moves(self, state: State, one_space: Collection[Piles] = ()) -> list[Move]:
        """Return the moves of cards in play, best first. See `matches` for `one_space`."""
        offers = self.offers(state)
        by_card: dict[Card, list[Offer]] = {}
        for offer in offers:
            if offer[0] in by_card:
                by_card[offer[0]].append(offer)
            else:
                by_card[offer[0]] = [offer]
        group_of = self.group_of
        moves = [
            shared_move(source, target, count)
            for card, target, barred in self.matches(state, by_card, one_space)
            for _, source, count in by_card[card]
            if source not in barred
            and (count == 1 or count <= group_of[target].longest_run(state, target))
        ]
        if self._whole:
            moves = [move for move in moves if not self.splits_a_column(state, move)]
        if self.sorts_suits:
            moves.sort(key=lambda move: not _joins_suit(state, move))
            moves[:0] = [
                m for g in self.suit_takers if not g.group.collects for m in g.whole_suits(state)
            ]
        if self.spec.pairs:
            moves = list(dict.fromkeys([*moves, *self._pair_moves(state, offers)]))
        for target, block in self.own.items():
            moves += [
                shared_move(source, target, count)
                for card, source, count in offers
                if source != target
                and card.face_up
                and block.takes(state, target, state[source][-count:])
            ]
        return moves

    def matches(
        self, state: State, cards: Collection[Card], one_space: Collection[Piles]
    ) -> list[Match]:
        """Pair each card with each pile that takes it. `one_space` groups offer one empty pile."""
        piles = state._piles
        found: list[Match] = []
        in_spaces: list[Match] = []
        for group in self.takers:
            follow, top_decides, had_space = group.follow, group.top_decides, False
            if group.group.kind == "discard":
                for pile, (barred, _) in group.barred.items():
                    wanted = group.wants(state, pile)
                    found += [(card, pile, barred) for card in cards if card in wanted]
                continue
            for pile in group.names:
                if held := piles[pile]:
                    wanted = follow.get(held[-1], ()) if top_decides else group.wants(state, pile)
                    for card in wanted:
                        if card in cards:
                            found.append((card, pile, group.barred[pile][0]))
                elif not had_space:
                    had_space, wanted = group in one_space, group.wants(state, pile)
                    barred = group.barred[pile][1]
                    if wanted is ALL_FACES:
                        in_spaces += [(card, pile, barred) for card in cards if card.face_up]
                    else:
                        into = found if pile in self.homes else in_spaces
                        into += [(card, pile, barred) for card in wanted if card in cards]
        return found + in_spaces

    def splits_a_column(self, state: State, move: Move) -> bool:
        """Return whether a move takes part of a column where only a whole one may go."""
        within = move.target in self._whole and move.source in self.group_of[move.target].names
        return within and move.count < len(state[move.source])

    def is_pair(self, one: Card, other: Card) -> bool:
        total = self.spec.pairs.total if self.spec.pairs else -1
        fits = one.rank + other.rank == total if total else one.rank == other.rank
        return fits and one.face_up and other.face_up

    def may_pair(self, one: str, other: str) -> bool:
        """Return whether two piles lie so that their cards could pair."""
        pairs = self.spec.pairs
        if not (pairs and one in pairs.piles and other in pairs.piles):
            return False
        group = self.group_of[one]
        return not pairs.neighbours or other not in group.names or group.touch(one, other)

    def _pair_moves(self, state: State, offers: list[Offer]) -> Iterator[Move]:
        pairs, tops = self.spec.pairs, [offer for offer in offers if offer[2] == 1]
        for (card, source, _), (other, target, _) in permutations(tops, 2):
            if self.is_pair(card, other) and self.may_pair(source, target):
                yield shared_move(source, target, 1)
        top_two = state["waste"][-2:] if pairs and pairs.top_two else ()
        if pairs and len(top_two) == 2 and self.is_pair(*top_two):
            yield shared_move("waste", pairs.to, 2)

    def stock_moves(self, state: State) -> list[Move]:
        """Return the legal draws and redeals."""
        draw, gather, moves = self.spec.draw, self.spec.gather, []
        if draw and state["stock"]:
            if not self.draw_waits(state):
                moves.append(shared_move("stock", draw.onto[0]))
        elif draw and draw.onto == ("waste",) and state["waste"] and not gather:
            moves += [REDEAL] if draw.redeals is None or state._data.get(REDEALS) else []
        if not (gather and self.redeals_left(state)):
            return moves
        if gather.order == "shuffle" or dealing.redeal(self.spec, gather, state) != state:
            by_stock = gather.from_stock and state["stock"]
            moves.append(shared_move("stock", gather.piles[0]) if by_stock else GATHER)
        return moves

    def redeals_left(self, state: State) -> bool:
        gather = self.spec.gather
        return bool(gather and (gather.times is None or state._data.get(REDEALS)))

    def draw_waits(self, state: State) -> bool:
        draw = self.spec.draw
        if draw and draw.spaces == "wait":
            sizes = [len(state[pile]) for pile in draw.onto]
            return not all(sizes) and sum(sizes) >= len(sizes)
        waste = self.group_of.get("waste")
        return bool(waste and waste.group.holds and len(state["waste"]) >= waste.group.holds)

    # Play

    def play(self, state: State, move: Move) -> State:
        state = self.carry_out(state, move)
        return self.settle(state) if self.automatic else state

    def carry_out(self, state: State, move: Move) -> State:
        """Return the position after a move, before anything happens by itself."""
        source, target, spec = move.source, move.target, self.spec
        if (gather := spec.gather) and (
            move == GATHER or (gather.from_stock and source == "stock")
        ):
            state = dealing.redeal(spec, gather, state)
            return _spend_redeal(state) if gather.times else state
        if (draw := spec.draw) and source == "stock":
            if draw.onto == ("waste",):
                return state.draw("stock", target, draw.count)
            filled = [pile for pile in draw.onto if draw.spaces != "skip" or state[pile]]
            for pile in filled or draw.onto:
                state = state.draw("stock", pile)
            return state
        if draw and target == "stock":
            state = _spend_redeal(state) if draw.redeals else state
            turned = [card.down for card in reversed(state["waste"])]
            state = state.with_piles({"stock": turned, "waste": ()})
            return state.draw("stock", "waste", draw.count) if draw.redeal_draws else state
        if spec.pairs and move.count == 1 and self.may_pair(source, target):
            other = state.top(target)
            if other and self.is_pair(state[source][-1], other):
                state, target = self._shift(state, target, spec.pairs.to), spec.pairs.to
        return self._shift(state, source, target, move.count)

    def _shift(self, state: State, source: str, target: str, count: int = 1) -> State:
        group = self.group_of.get(source)
        if group and group.group.gives == "pile":
            return group.close_up(state, source, target)
        state = state.move(source, target, count)
        return group.uncover(state, source) if group else state

    def settle(self, state: State) -> State:
        """Collect cards and refill piles by the rules. Return the same object if nothing moves."""
        for block in self.blocks if self.own else ():
            state = block.settle(state) if isinstance(block, OwnBlock) else state
        before = None
        while state is not before:
            before = state
            for group in self._collectors:
                while move := next(group.collections(state, self.offers), None):
                    state = self._shift(state, move.source, move.target, move.count)
            for pile, sources in self._refills:
                if not state._piles[pile] and (source := next(filter(state.top, sources), None)):
                    state = self.group_of[source].uncover(state.draw(source, pile), source)
        return state


def _joins_suit(state: State, move: Move) -> bool:
    onto = state._piles[move.target]
    return bool(onto) and onto[-1].suit == state._piles[move.source][-move.count].suit


def _spend_redeal(state: State) -> State:
    return state.with_data(redeals=state.data[REDEALS] - 1)
