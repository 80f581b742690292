"""A cache key that lets games with the same rules share what a search has found."""

from cardtable.api import Game
from cardtable.api.options import OptionValue


class GameKey:
    """Wraps a game, and equals the key of any game with the same class and options."""

    def __init__(self, game: Game) -> None:
        self.game = game
        options: list[OptionValue] = [game.option(option.key) for option in game.options]
        self._identity = (type(game), *options)

    def __hash__(self) -> int:
        return hash(self._identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameKey) and self._identity == other._identity
