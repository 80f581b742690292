"""Chooses the language that `tr` speaks, for the host and for games."""

import gettext
import json
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from pathlib import Path

import cardtable_resources
from cardtable.api import Game, tr
from cardtable.api.text import (
    Catalogue,
    Texts,
    current_catalogue,
    set_default_catalogue,
    using_catalogue,
)

LANGUAGES = {"en": "English", "sv": "Svenska", "fi": "Suomi", "nl": "Nederlands"}
PLURAL_FORMS = {"en": (2, "n != 1"), "sv": (2, "n != 1"), "fi": (2, "n != 1"), "nl": (2, "n != 1")}
"""Each language's `nplurals` and `plural`, as in the Plural-Forms header of gettext."""
HOST_TRANSLATIONS = Path(cardtable_resources.__file__).parent / "translations"


def current_language() -> str:
    return current_catalogue().language


def speak(language: str, game: type[Game] | None = None) -> None:
    """Set the process's language, for the host's texts and those of the game at the table."""
    set_default_catalogue(_catalogue(language, game))


def speaking(language: str, game: type[Game] | None = None) -> AbstractContextManager[None]:
    """Speak a language within a `with` block, in this thread or task alone.

    The texts of `game` are translated too. By default it is the game already being spoken for.
    """
    return using_catalogue(_catalogue(language, game or current_catalogue().game))


def speaking_for(game: type[Game]) -> AbstractContextManager[None]:
    """Within a `with` block, translate the texts of a game that is not the one at the table."""
    return speaking(current_language(), game)


@lru_cache(maxsize=32)
def _catalogue(language: str, game: type[Game] | None) -> Catalogue:
    own = game_catalogue(game, language) if game else {}
    texts = {**own, **_read_catalogue(HOST_TRANSLATIONS, language)}
    forms, rule = PLURAL_FORMS.get(language, PLURAL_FORMS["en"])
    return Catalogue(language, texts, forms, gettext.c2py(rule), game)


def game_catalogue(game: type[Game], language: str) -> Texts:
    """Return a game's translations, with those of the games that it derives from."""
    catalogue: dict[str, str | Sequence[str]] = {}
    for ancestor in reversed(game.__mro__):
        source = vars(ancestor).get("translations", {})
        if isinstance(source, Path):
            catalogue.update(_read_catalogue(source, language))
        else:
            catalogue.update(_usable(source.get(language)))
    return catalogue


def help_page(game: type[Game]) -> str:
    """Return the game's help as Markdown, in the current language if it has that."""
    return tr(game.help) if isinstance(game.help, str) else read_page(game.help)


def read_page(path: Path) -> str:
    translated = path.with_suffix(f".{current_language()}{path.suffix}")
    return (translated if translated.is_file() else path).read_text(encoding="utf-8-sig")


def _read_catalogue(folder: Path, language: str) -> Texts:
    try:
        return _parse_catalogue((folder / f"{language}.json").read_bytes())
    except (OSError, ValueError):
        return {}


@lru_cache(maxsize=8)
def _parse_catalogue(text: bytes) -> Texts:
    """Parse a file only once, because all the games of a pack share it."""
    return _usable(json.loads(text))


def _usable(catalogue: object) -> Texts:
    """Drop the entries that are empty or not text, so that those stay in English."""
    if not isinstance(catalogue, Mapping):
        return {}
    return {english: entry for english, entry in catalogue.items() if _is_text(entry)}


def _is_text(entry: object) -> bool:
    forms = entry if isinstance(entry, list | tuple) else [entry]
    return all(isinstance(form, str) and form for form in forms)
