"""Count the work of a search in Python, so that it ends in time and alike on every computer."""

from cardtable.api import Game, Patience, State

_MOVE = 10


class Work:
    """An allowance whose unit is about a microsecond, for rules that are written plainly.

    A position costs more the more piles and cards it has. Rules without blocks usually list their
    moves by trying each pile on each other pile.
    """

    def __init__(self, game: Game, state: State, allowance: float) -> None:
        piles, cards = len(state.piles), sum(map(len, state.piles.values()))
        self.left = allowance
        if isinstance(game, Patience):
            self._position, self._list = 14 + piles, 30 + 4 * piles
        else:
            self._position, self._list = 14 + piles + cards // 5, 10 + piles * piles // 2

    def spend(self, positions: float = 0, lists: float = 0, moves: float = 0) -> None:
        """Pay for positions that were made and valued, and for legal moves by the list or each."""
        self.left -= positions * self._position + lists * self._list + moves * _MOVE
