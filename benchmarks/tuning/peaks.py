"""Learn the weights of TriPeaks or Tower by self-play on random packs, under mixed options."""

import numpy as np
from learning import Floats, Memory, Plan, arguments, assign_targets, learn, remember
from numba import njit

from cardtable_tower import Tower
from cardtable_tripeaks import TriPeaks
from cardtable_tripeaks.search.board import (
    DRAW,
    PLAY_WILD,
    RANKS,
    UNSEEN,
    free_slots,
    slots_holding,
)
from cardtable_tripeaks.search.expectimax import (
    WORK_LEFT,
    Search,
    guess,
    new_search,
    top_after,
    worth,
)
from cardtable_tripeaks.search.features import WEIGHT_ROWS
from cardtable_tripeaks.search.table import rank_of
from cardtable_valuenet.compiled import Ints, inner, lowest_bit
from cardtable_valuenet.network import CERTAIN, Network

GAMES_A_ROUND = 200
DEFAULT_SHARE = 0.7
TRACE = 0.5


@inner
def play(search: Search, pack: Ints, shown: bool, wild: int, memory: Memory, values: Floats) -> int:
    """Play one game by the network alone, remembering each position where a card turns up."""
    board = search.board
    slots = len(board.ranks)
    present, top, left, count, waiting = (1 << slots) - 1, pack[slots], len(board.stock), 0, 0
    search.unseen[:] = 0
    for index, rank in enumerate(pack):
        if index < slots:
            board.ranks[index] = rank if shown or board.rows[index] == 0 else UNSEEN
        if index > slots or (index < slots and board.ranks[index] == UNSEEN):
            search.unseen[rank] += 1
    while present:
        for rank in range(UNSEEN):
            search.to_come[rank] = search.unseen[rank]
        free = free_slots(board, present)
        turning = slots_holding(board, free, 1 << UNSEEN)
        if turning or top == UNSEEN:
            guess(search, present, free, top, left, wild)
            remember(memory, search.network.features)
            count += 1
            if turning:
                rank = board.ranks[lowest_bit(turning)] = pack[lowest_bit(turning)]
            else:
                rank = top = pack[slots + left]
                left -= 1
            search.unseen[rank] -= 1
            continue
        moves = slots_holding(board, free, board.fits[top]) | (left > 0) << DRAW | wild << PLAY_WILD
        best, chosen = -CERTAIN, -1
        for move in range(PLAY_WILD + 1):
            if moves >> move & 1:
                search.tally[WORK_LEFT] = 300
                rest, keeps = present & ~(1 << move), wild & (move != PLAY_WILD)
                value = worth(search, rest, top_after(board, move), left, keeps, 0)
                if value > best:
                    best, chosen = value, move
        values[waiting:count] = min(max(best / CERTAIN, 0), 1)
        waiting = count
        if chosen < 0:
            break
        present &= ~(1 << chosen)
        top, wild = top_after(board, chosen), wild & (chosen != PLAY_WILD)
    assign_targets(memory, values, count, 0.0 if present else 1.0, TRACE)
    return int(present == 0)


@njit
def play_all(search: Search, packs: Ints, shown: bool, wild: int, memory: Memory) -> int:
    values = np.zeros(packs.shape[1], np.float32)
    won = 0
    for pack in packs:
        won += play(search, pack, shown, wild, memory, values)
    return won


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--game", choices=("tripeaks", "tower"), required=True)
    asked = parser.parse_args()
    game_class = TriPeaks if asked.game == "tripeaks" else Tower

    def play_games(
        network: Network, memory: Memory, random: np.random.Generator, games: int, usual: bool
    ) -> int:
        chosen = {o.key: o.values[random.integers(len(o.values))] for o in game_class.options}
        game = game_class({} if usual else chosen | {"free-start": False})
        table = game.table(game.deal(game.pack()))
        shown, wild = table.state["t1"][0].face_up, table.wild
        search = new_search(table.board([UNSEEN] * len(table.state["stock"])), network, [])
        pack = [rank_of(card) for card in game.pack()]
        packs = random.permuted(np.tile(pack, (games, 1)), axis=1)
        return play_all(search, packs, shown, wild, memory)

    def play_round(
        network: Network, memory: Memory, random: np.random.Generator, _: float
    ) -> float:
        usual = int(GAMES_A_ROUND * DEFAULT_SHARE)
        for _ in range(3):
            play_games(network, memory, random, (GAMES_A_ROUND - usual) // 3, False)
        return play_games(network, memory, random, usual, True) / usual

    learn(Plan(WEIGHT_ROWS, RANKS, RANKS, memory=60_000, reuse=1), asked, play_round)


if __name__ == "__main__":
    main()
