"""The installed plugins and their games."""

from dataclasses import dataclass
from importlib.metadata import entry_points

from cardtable.api import Game, tr
from cardtable.engine.errors import InputError, excerpt
from cardtable.engine.language import LANGUAGES, current_language, game_catalogue


@dataclass(frozen=True)
class GameInfo:
    """What the gallery needs to know without importing the game."""

    id: str
    title: str
    summary: str
    family: str
    minutes: int
    difficulty: str
    seats: int
    plugin: str
    translations: dict[str, dict[str, str]]

    def tr(self, text: str) -> str:
        """The title, summary or family in the current language."""
        return self.translations.get(current_language(), {}).get(text, tr(text))


class Catalog:
    def __init__(self) -> None:
        self._games = {
            game.id: (game, point.name)
            for point in entry_points(group="cardtable")
            for game in getattr(point.load(), "cardtable_games", list)()
        }

    def games(self) -> list[GameInfo]:
        return [
            GameInfo(
                *(g.id, g.title, g.summary, g.family, g.minutes, g.difficulty, g().seats(), plugin),
                {
                    language: {k: v for k, v in game_catalogue(g, language).items()}
                    for language in LANGUAGES
                },
            )
            for g, plugin in self._games.values()
        ]

    def load(self, game_id: str) -> type[Game]:
        if game_id not in self._games:
            raise InputError(tr("There is no game {id}.", id=excerpt(game_id)))
        return self._games[game_id][0]
