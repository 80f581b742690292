"""Computer players: the game's own, or the host's."""

from cardtable.api import Game, Move, View
from cardtable.search.hints import hint


def choose(game: Game, view: View, kind: str) -> Move | None:
    """The move of a player of any kind but `human`. Only `hint` may find nothing worth doing."""
    if kind == "hint":
        return hint(game, view).move
    if kind == "random":
        return view.moves[view.seed % len(view.moves)]
    return game.choose(view, kind) or view.moves[0]
