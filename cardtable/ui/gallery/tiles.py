"""What the gallery's tiles say, and the order that they come in."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardtable.api import tr, trn
from cardtable.engine.game.players import kind_name
from cardtable.plugin_loading.shipped import shipped_packs
from cardtable.plugins.discovery.catalog import Catalog, GameInfo, PluginInfo


@dataclass(frozen=True)
class Tile:
    """A game, or else a plugin whose games cannot be played."""

    key: str
    title: str
    summary: str
    facts: str
    game: GameInfo | None = None
    family: str = ""
    players: str = ""
    other_names: tuple[str, ...] = ()
    """The game's other names, and its titles in every language."""
    is_recent: bool = False
    is_favourite: bool = False

    def found_by(self, search: str) -> "tuple[int, Tile] | None":
        """Return the match's rank, 0 being best, and the tile to show, or None for no match."""
        wanted, words = _normalised(search), _normalised(search).split()
        if not words or wanted in (_normalised(self.title), _normalised(self.key)):
            return 0, self
        names = sorted(self.other_names, key=lambda name: _normalised(name) != wanted)
        by_title = _contains(f"{self.title} {self.key}", words)
        name = None if by_title else next((name for name in names if _contains(name, words)), None)
        if name:
            also = tr("Also called {name}.", name=name)
            return 1 if _normalised(name) == wanted else 3, replace(self, summary=also)
        if by_title:
            return 2, self
        everything = " ".join([self.title, *names, self.summary, self.family])
        return (4, self) if _contains(everything, words) else None


def _contains(text: str, words: Sequence[str]) -> bool:
    folded = _normalised(text).replace(" ", "")
    return all(word in folded for word in words)


def _normalised(text: str) -> str:
    """Strip case, accents and apostrophes, which people type in many ways or not at all."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("-", " "))
    kept = [c for c in letters if not unicodedata.combining(c) and c not in "'’`"]
    return " ".join("".join(kept).split())


def difficulty_names() -> dict[str, str]:
    return {"easy": kind_name("easy"), "medium": tr("Medium"), "hard": kind_name("hard")}


def all_tiles(catalog: Catalog) -> list[Tile]:
    """List the bundled and featured games, the player's plugins, and then the packs from A to Z."""
    packs = shipped_packs()
    in_packs = {pack.plugin for pack in packs}
    bundled = {plugin.name for plugin in catalog.plugins() if plugin.kind == "bundled"}
    games = catalog.games() + catalog.games_on_offer()
    tiles = [_game_tile(game) for game in games if game.plugin in bundled]
    added = [_game_tile(game) for game in games if game.plugin not in bundled | in_packs]
    packed = {game.id: _game_tile(game) for game in games if game.plugin in in_packs}
    tiles += [packed.pop(key) for pack in packs for key in pack.featured if key in packed]
    tiles += added + [_broken_tile(plugin) for plugin in catalog.broken()]
    return tiles + sorted(packed.values(), key=lambda tile: _normalised(tile.title))


def for_player(
    tiles: Sequence[Tile], recent: Sequence[object], favourites: Sequence[object]
) -> list[Tile]:
    """Mark the player's favourite and recent games, and put them first in that order."""

    def rank(tile: Tile) -> tuple[bool, int]:
        return not tile.is_favourite, recent.index(tile.key) if tile.is_recent else len(recent)

    marked = [
        replace(tile, is_recent=tile.key in recent, is_favourite=tile.key in favourites)
        if tile.game
        else tile
        for tile in tiles
    ]
    return sorted(marked, key=rank)


def _game_tile(game: GameInfo) -> Tile:
    length = tr("About {minutes} min", minutes=game.minutes)
    titles = [said.get(game.title, "") for said in game.translations.values()]
    return Tile(
        *(game.id, game.tr(game.title), game.tr(game.summary)),
        facts=f"{length} · {difficulty_names()[game.difficulty]}",
        game=game,
        family=game.tr(game.family) if game.family else "",
        players=trn("{n} player", "{n} players", game.seats) if game.seats > 1 else "",
        other_names=tuple(filter(None, [*game.other_names.split(", "), game.title, *titles])),
    )


def _broken_tile(plugin: PluginInfo) -> Tile:
    return Tile(plugin.name, plugin.name, plugin.error or "", plugin.state)
