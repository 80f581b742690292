"""Defines the hooks that a plugin may have. The app's own games, decks and readers use them too."""

from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

import pluggy

from cardtable.api import DeckFile, Game, Reading
from cardtable.plugin_loading.declarations import DeclarationError
from cardtable.plugin_loading.origins import GROUP
from cardtable.support.errors import excerpt

_hookspec = pluggy.HookspecMarker(GROUP)


class _Hooks:
    @_hookspec
    def cardtable_games(self) -> Iterable[type[Game]]:
        """Return the plugin's games."""
        return ()

    @_hookspec
    def cardtable_decks(self) -> Iterable[DeckFile]:
        """Return decks for the player to choose from."""
        return ()

    @_hookspec
    def cardtable_read_deal(self, text: str, game: Game) -> Iterable[Reading]:
        """Return each way to read a text as a deal of this game, or raise a ValueError that says
        why not.
        """
        return ()


_NAMES = [name for name in vars(_Hooks) if name.startswith(GROUP)]


class Hooks(pluggy.PluginManager):
    def __init__(self, *plugins: object) -> None:
        """Register the plugins, each of which is a module with at least one hook."""
        super().__init__(GROUP)
        self.add_hookspecs(_Hooks)
        # pluggy asks the last one first.
        for plugin in reversed(plugins):
            self.register(_functions_of(plugin))

    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        """Recognise a hook by its name, with or without `@hookimpl`."""
        return super().parse_hookimpl_opts(plugin, name) or ({} if name in _NAMES else None)

    def has(self, name: str) -> bool:
        return bool(getattr(self.hook, name).get_hookimpls())

    def gather(self, name: str, **arguments: object) -> list[Any]:
        """Call a hook, and join the plugins' lists in their order."""
        gathered: list[Any] = []
        for answer in getattr(self.hook, name)(**arguments):
            if not isinstance(answer, Iterable) or isinstance(answer, str | bytes | dict):
                raise DeclarationError(f"{name}() must return a list, not {excerpt(answer)}.")
            gathered += answer
        return gathered


def _functions_of(plugin: object) -> SimpleNamespace:
    found = {name: hook for name in _NAMES if callable(hook := getattr(plugin, name, None))}
    if not found:
        raise DeclarationError("it has no function cardtable_games(), nor any other hook.")
    return SimpleNamespace(**found)
