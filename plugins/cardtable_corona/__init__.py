"""Corona, as a Card Table plugin."""

from cardtable.api import Game, hookimpl
from cardtable_corona.game import Corona

__all__ = ["Corona"]


@hookimpl
def cardtable_games() -> list[type[Game]]:
    return [Corona]
