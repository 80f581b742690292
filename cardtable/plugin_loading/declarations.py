"""Checks what a game class or a deck declares, before anything relies on it."""

import inspect
import re
from pathlib import Path

from cardtable.api import DeckFile, Game, Option
from cardtable.plugin_loading.descriptions import DeckInfo, GameInfo
from cardtable.support.errors import excerpt
from cardtable.support.language import LANGUAGES, game_catalogue

ID_RULE = "up to 40 lower-case letters and digits, with single hyphens or underscores between"
_MAX_SEATS = 16


class DeclarationError(Exception):
    """A plugin declares something wrongly. The message is for its author."""


def is_slug(text: object) -> bool:
    """Return whether a text is safe as a file's name and as a command's argument."""
    if not isinstance(text, str) or len(text) > 40:
        return False
    return re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", text) is not None


def describe(game: object, plugin: str) -> GameInfo:
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise DeclarationError(f"{excerpt(game)} is not a subclass of Game.")
    if problem := _problem(game):
        raise DeclarationError(f"{game.__name__} {problem}.")
    seats = game().seats()
    if type(seats) is not int or not 1 <= seats <= _MAX_SEATS:
        raise DeclarationError(f"{game.__name__}.seats() must be from 1 to {_MAX_SEATS}.")
    shown = (game.title, game.summary, game.family)
    catalogues = {language: game_catalogue(game, language) for language in LANGUAGES}
    translations = {
        language: {text: said for text in shown if isinstance(said := catalogue.get(text), str)}
        for language, catalogue in catalogues.items()
    }
    options = {
        option.key: {"default": option.default, "values": [*option.values], "label": option.label}
        for option in game.options
    }
    names = [game.other_names] if isinstance(game.other_names, str) else game.other_names
    return GameInfo(
        *(game.id, *shown, game.minutes, game.difficulty, seats, plugin, translations, options),
        other_names=", ".join(names),
    )


def describe_deck(deck: object) -> DeckInfo:
    if not isinstance(deck, DeckFile):
        raise DeclarationError(f"{excerpt(deck)} is not a DeckFile.")
    if not is_slug(deck.id) or not isinstance(deck.title, str) or not deck.title:
        raise DeclarationError(f"A deck needs a title, and an id of {ID_RULE}.")
    if not Path(deck.file).is_file():
        raise DeclarationError(f"The deck {deck.id} has no file {deck.file}.")
    rest = deck.naming.replace("{rank}", "", 1).replace("{suit}", "", 1)
    if len(deck.naming) - len(rest) != len("{rank}{suit}") or "{" in rest or "}" in rest:
        raise DeclarationError(f"The deck {deck.id} needs {{rank}} and {{suit}} in its naming.")
    return DeckInfo(deck.id, deck.title, str(Path(deck.file).absolute()), deck.naming)


def _problem(game: type[Game]) -> str:
    if inspect.isabstract(game):
        return f"must define {', '.join(sorted(game.__abstractmethods__))}"
    if not is_slug(getattr(game, "id", None)):
        return f"needs an id of {ID_RULE}, not {excerpt(getattr(game, 'id', None))}"
    if not getattr(game, "title", None):
        return "needs a title"
    for name in ("title", "summary", "family", "tip"):
        if not isinstance(getattr(game, name), str):
            return f"needs a string as its {name}"
    for name in ("minutes", "rounds", "api_version", "rules_version"):
        if type(getattr(game, name)) is not int or getattr(game, name) < 1:
            return f"needs a whole number from 1 as its {name}"
    names = game.other_names
    if not isinstance(names, list | tuple | str) or not all(isinstance(n, str) for n in names):
        return "needs a list of strings as its other_names"
    if not isinstance(game.help, str | Path):
        return "needs Markdown or a Path as its help"
    if game.difficulty not in ("easy", "medium", "hard"):
        return "needs easy, medium or hard as its difficulty"
    return _option_problem(game.options)


def _option_problem(options: object) -> str:
    if not isinstance(options, list | tuple) or not all(isinstance(o, Option) for o in options):
        return "needs a list of Option objects as its options"
    for option in options:
        values = option.values
        if not is_slug(option.key):
            return f"needs option keys of {ID_RULE}, not {excerpt(option.key)}"
        if [other.key for other in options].count(option.key) > 1:
            return f"has two options called {option.key}"
        is_list = isinstance(values, list | tuple | range) and len(values) > 0
        if not is_list or any(type(value) not in (bool, int, str) for value in values):
            return f"needs a list of booleans, integers or strings for the option {option.key}"
        if not isinstance(option.label, str):
            return f"needs a string as the label of the option {option.key}"
    return ""
