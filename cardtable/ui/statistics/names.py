"""Stored values in a player's words."""

from PySide6.QtCore import QLocale

from cardtable.api import Game, tr
from cardtable.engine.language import current_language, game_catalogue
from cardtable.engine.options import configure, value_name
from cardtable.engine.players import HUMAN, kind_name
from cardtable.plugins.catalog import Catalog
from cardtable.storage.export import spell_options
from cardtable.storage.statistics import Scope, Tally


class Names:
    """Results outlive their plugins, so each name falls back on what was stored."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.titles = {info.id: info.tr(info.title) for info in catalog.games()}
        self._options: dict[Scope, str] = {}

    def game(self, game_id: str | None) -> str:
        return tr("All games") if game_id is None else self.titles.get(game_id, game_id)

    def options(self, scope: Scope) -> str:
        if scope not in self._options:
            self._options[scope] = self._summary(scope) or tr("Standard rules")
        return self._options[scope]

    def _summary(self, scope: Scope) -> str:
        if scope.game not in self.titles:
            return spell_options(scope)
        try:
            return _changed_options(configure(self._catalog.load(scope.game), scope.chosen))
        except Exception:
            # The plugin is broken, or no longer has these options.
            return spell_options(scope)


def _changed_options(game: Game) -> str:
    """From the game's own translations, since `tr` has only those of the game at the table."""
    own = game_catalogue(type(game), current_language())
    parts = []
    for option in game.options:
        if (value := game.option(option.key)) != option.default:
            label = str(own.get(option.label) or tr(option.label))
            name = own.get(option.names.get(value, str(value))) or value_name(option, value)
            parts.append(label if value is True else f"{label}: {name}")
    return "; ".join(parts)


def level_name(level: str) -> str:
    return tr("Other people") if level == HUMAN else ", ".join(map(kind_name, level.split("+")))


def number(value: int) -> str:
    return QLocale().toString(value)


def percent(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    rounded = round(100 * share)
    return tr("{number}%", number=min(max(rounded, 1), 99) if 0 < share < 1 else rounded)


def won_of(tally: Tally) -> str:
    return tr(
        "{won} of {played} ({rate})",
        won=number(tally.won),
        played=number(tally.played),
        rate=percent(tally.rate),
    )
