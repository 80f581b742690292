"""The search weighs moves by trial games over what the unseen cards may be. It loads Numba."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from math import isqrt
from zlib import crc32

import numpy as np

from cardtable.api import UNKNOWN, Card, Move, State, View
from cardtable.compiled import Ints
from cardtable_kolmonen.players import kernel
from cardtable_kolmonen.players.grades import grade
from cardtable_kolmonen.rules import CHANCE, Rules

# Work is moves of trial games for each seat, since at a larger table the choices differ by less.
PLAY_WORK = 40_000
SWAP_WORK = 500_000
BATCH = 64
MOST_ROUNDS = 8192

# After n rounds, chance alone parts two moves by about 0.5 √n wins. These are in wins per √n.
HOPELESS = 3 * kernel.WIN // 2
HABIT = kernel.WIN // 2


def best_play(rules: Rules, view: View, moves: Sequence[Move]) -> Move:
    """Return the best of `moves`. The first is the usual one, which others must clearly beat."""
    codes = [encode_move(rules, move) for move in moves]
    return moves[_best(rules, view.state, view.unseen, codes, PLAY_WORK, view.seed)]


def best_face_up(rules: Rules, view: View, choices: Sequence[Sequence[Card]]) -> Sequence[Card]:
    """Return the best cards to leave on the table. The first of `choices` is the usual one.

    The seed is fixed: were the answer to change with each swap, the swapping might never end.
    """
    codes = [encode_cards(rules, cards) for cards in choices]
    return choices[_best(rules, view.state, view.unseen, codes, SWAP_WORK, seed=0)]


def _best(
    rules: Rules, state: State, unseen: Sequence[Card], codes: list[int], work: int, seed: int
) -> int:
    """Moves that fall far behind are dropped, which leaves more trials for the close ones."""
    known, scratch = encode_table(rules, state), np.zeros(kernel.TABLE_SIZE, np.int64)
    deck = np.array([grade(rules, card) for card in unseen], np.int64)
    moves, wins = np.array(codes, np.int64), np.zeros(len(codes), np.int64)
    rounds, work = 0, work * rules.seats
    while work > 0 and len(moves) > 1 and rounds < MOST_ROUNDS:
        seed = crc32(b"next batch", seed)
        work -= kernel.run_trials(known, deck, moves, wins, BATCH, seed, scratch)
        rounds += BATCH
        hopeful = wins >= wins.max() - HOPELESS * isqrt(rounds)
        moves, wins = moves[hopeful], wins[hopeful]
    wins[moves == codes[0]] += HABIT * isqrt(rounds)
    return codes.index(moves[wins.argmax()])


def encode_cards(rules: Rules, cards: Iterable[Card]) -> int:
    return sum([1 << 4 * grade(rules, card) for card in cards if card is not UNKNOWN])


def encode_move(rules: Rules, move: Move) -> int:
    if move.cards:
        return encode_cards(rules, move.cards)
    if move == CHANCE:
        return kernel.CHANCE
    return kernel.TAKE if move.position is None else kernel.BLIND


def encode_table(rules: Rules, state: State) -> Ints:
    table = np.zeros(kernel.TABLE_SIZE, np.int64)
    table[kernel.STOCK] = dealt = len(state["stock"])
    for seat in range(rules.seats):
        hand, up, down = (state[f"{kind}{seat + 1}"] for kind in ("hand", "up", "down"))
        table[kernel.HAND + seat] = encode_cards(rules, hand)
        table[kernel.UNSEEN_IN_HAND + seat] = hand.count(UNKNOWN)
        table[kernel.UP + seat] = encode_cards(rules, up)
        table[kernel.DOWN_COUNT + seat] = len(down)
        table[kernel.DOWN_START + seat] = dealt
        dealt += len(down)
    table[kernel.TO_BEAT] = kernel.NOTHING
    if pile := state["pile"]:
        demand = rules.demand(pile)
        alike = takewhile(lambda card: card.rank == pile[-1].rank, reversed(pile))
        table[kernel.PILE] = encode_cards(rules, pile)
        table[kernel.TO_BEAT] = grade(rules, demand.card) if demand else kernel.NOTHING
        table[kernel.TOP] = grade(rules, pile[-1])
        table[kernel.ALIKE_ON_TOP] = len(list(alike))
    table[kernel.TURN] = state.turn - 1
    table[kernel.STRIDE] = state.data["direction"] % rules.seats
    table[kernel.SEATS] = rules.seats
    table[kernel.SWAPPING] = state.data["swapping"]
    table[kernel.STILL_IN] = len(rules.still_in(state))
    table[kernel.BEAT_AFTER_JOKER] = rules.beat_after_joker
    table[kernel.PLAYS_ON] = rules.plays_on
    table[kernel.LOW_SEVENS] = rules.low_sevens
    table[kernel.SKIP_EIGHTS] = rules.skip_eights
    table[kernel.MAY_CHANCE] = rules.chance
    return table
