"""Encodes a view as the arrays that the kernel reads."""

from collections.abc import Iterable

import numpy as np

from cardtable.api import SUITS, Card, Move, Tricks, View
from cardtable.compiled import Ints
from cardtable.engine.visibility.probing import BIT
from cardtable.engine.visibility.sampler import sampler_of
from cardtable.search.seats.tricks import kernel, packed
from cardtable.search.seats.tricks.rewards import aims_of

_PHASES = {"pass": packed.PASSING, "bid": packed.BIDDING, "play": packed.PLAYING}
_COSTLY_FROM = 4
"""A card is costly if it is worth this many times the points of any other."""


class Encoded:
    """Holds one view as arrays, and runs the kernel on them."""

    def __init__(self, game: Tricks, view: View) -> None:
        self._game, self._view = game, view
        rules, state = game._rules, view.state
        self._index = {c: 13 * SUITS.index(c.suit) + n for c, n in rules.strength.items()}
        self.size = len(state[f"hand{view.seat}"]) + sum(state.data["tricks"])
        self.aims = aims_of(game, self.size)
        self._worth = np.zeros(52, np.int64)
        self._worth[list(self._index.values())] = [rules.worth[card] for card in self._index]
        self._rules = self._encoded_rules()
        self._start = self._position()
        self._slots: Ints | None = None

    def number(self, move: Move) -> int:
        phase = self._view.state.data["phase"]
        if phase == "bid":
            return int(str(move.data))
        return self._bits(move.cards) if phase == "pass" else self._index[move.cards[0]]

    def usual_move(self, is_beginner: bool = False) -> Move:
        """Return the heuristic's move, or the nearest legal one if the game forbids it."""
        no_slots = np.zeros((3, 0), np.int64)
        wanted = self._run([], 0, 0, no_slots, is_beginner)[0]
        return min(self._view.moves, key=lambda move: abs(self.number(move) - wanted))

    def trials(self, moves: Iterable[Move], deals: int, seed: int) -> Ints:
        """Return the bids, tricks and points by seat, for each deal and move."""
        if self._slots is None:
            self._slots = self._deal_unseen()
        return self._run(list(map(self.number, moves)), deals, seed, self._slots, False)[1]

    def _run(
        self, moves: list[int], deals: int, seed: int, slots: Ints, is_beginner: bool
    ) -> tuple[int, Ints]:
        data, start = self._view.state.data, self._start
        turn = packed.PackedTurn(
            _PHASES[data["phase"]],
            self._view.seat - 1,
            data["leader"] - 1,
            int(data["broken"]),
            int(is_beginner),
        )
        ends = np.zeros((deals, len(moves), 3, self._rules.seats), np.int64)
        numbers, room = np.array(moves, np.int64), start.copy()
        usual = kernel.run_trials(
            self._rules, turn, self._worth, start, slots, numbers, ends, room, seed
        )
        return usual, ends

    def _bits(self, cards: Iterable[Card]) -> int:
        return sum({1 << self._index[card.up] for card in cards if card.up in self._index})

    def _encoded_rules(self) -> packed.PackedRules:
        rules, state, aims = self._game._rules, self._view.state, self.aims
        *_, second, dearest = sorted(self._index, key=rules.worth.__getitem__)
        is_costly = rules.worth[dearest] >= _COSTLY_FROM * max(1, rules.worth[second])
        aim = packed.AVOID if aims.avoids else packed.TAKE
        if rules.bidding:
            aim = packed.EXACTLY if aims.is_exact else packed.AT_LEAST
        return packed.PackedRules(
            seats=self._game.seats(),
            hand_size=self.size,
            pack=self._bits(self._index) & ~self._bits(state.piles.get("trump", ())),
            trumps=self._bits(c for c in self._index if c.suit == state.data["trumps"]),
            held_back=self._bits(rules.held_back_cards),
            breaking=self._bits(rules.breaking_cards),
            barred=self._bits(rules.barred_cards),
            opener=self._bits([Card(rules.first_lead)] if rules.first_lead else []),
            must_trump=int(rules.must_trump),
            passing=state.data["passing"],
            pass_size=rules.pass_size,
            has_bids=int(rules.bidding),
            aim=aim,
            has_nil=int(aims.has_nil and not aims.is_exact),
            costly=self._bits([dearest] * is_costly),
            moon=sum(rules.worth.values()) * 3 // 4 * aims.has_moon,
        )

    def _position(self) -> Ints:
        state, seats = self._view.state, self._game.seats()
        start = np.zeros((packed.ROWS, seats), np.int64)
        start[packed.CARD] = start[packed.BID] = packed.NONE
        start[packed.BID, : len(state.data["bids"])] = state.data["bids"]
        start[packed.TRICKS], start[packed.POINTS] = state.data["tricks"], state.data["points"]
        for number, team in enumerate(self._game.seat_teams()):
            start[packed.TEAM, [seat - 1 for seat in team]] = number
        for seat in range(seats):
            start[packed.HAND, seat] = self._bits(state[f"hand{seat + 1}"])
            for card in state[f"trick{seat + 1}"]:
                start[packed.CARD, seat] = self._index[card]
        plays = [(s - 1, m.cards[0]) for s, m in self._view.played if m.target == f"trick{s}"]
        for number, (seat, card) in enumerate(plays):
            start[packed.PLAYED, seat] |= 1 << self._index[card]
            if card.suit != (led := plays[number - number % seats][1]).suit:
                start[packed.VOIDS, seat] |= packed.SUIT << 13 * SUITS.index(led.suit)
        return start

    def _deal_unseen(self) -> Ints:
        """Put a first sample into the hands, with the cards that were laid out to be passed."""
        view, sampler, slots = self._view, sampler_of(self._game, self._view), []
        hypothesis, cards = sampler.likeliest()
        allowed = {
            mask: self._bits(card for card in view.unseen if BIT[card] & mask)
            for mask in {mask for _, masks in hypothesis for mask in masks}
        }
        holders = {
            f"{kind}{n + 1}": n for kind in ("hand", "passed") for n in range(self._rules.seats)
        }
        for pile, masks in hypothesis:
            holder = holders.get(pile, packed.NONE)
            slots += [
                (holder, allowed[m], self._index[c])
                for m, c in zip(masks, cards[pile], strict=True)
            ]
            if holder != packed.NONE:
                self._start[packed.HAND, holder] |= self._bits(cards[pile])
        return np.array(slots, np.int64).reshape(-1, 3).T.copy()
