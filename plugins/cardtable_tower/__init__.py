"""Tower, as a Card Table plugin."""

from cardtable.api import Game, hookimpl
from cardtable_tower.game import Tower

__all__ = ["Tower"]


@hookimpl
def cardtable_games() -> list[type[Game]]:
    return [Tower]
