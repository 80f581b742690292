"""The hint for a view: the game's own, or the host's plain search."""

from cardtable.api import Game, Hint, View, tr


def hint(game: Game, view: View) -> Hint:
    if not view.moves:
        return Hint(None, tr("The game is over."))
    return game.hint(view) or plain_hint(game, view)


def plain_hint(game: Game, view: View) -> Hint:
    for move in view.moves:
        if game.play(view.state, move) not in view.history:
            return Hint(move, tr("Leads somewhere new."))
    return Hint(None, tr("No move leads anywhere new."))
