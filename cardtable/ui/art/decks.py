"""The decks and backs that a player can choose from."""

from cardtable.api import tr
from cardtable.ui.art.deck import Deck
from cardtable.ui.art.faces import ClassicDeck, LargeDeck

__all__ = ["Deck", "back_choices", "deck_choices", "load_deck"]


def deck_choices() -> dict[str, str]:
    """Names and labels of the decks."""
    return {"classic": tr("Classic"), "large": tr("Large index")}


def back_choices() -> dict[str, str]:
    """Names and labels of the backs, the default first."""
    return {
        "midnight": tr("Midnight"),
        "ruby": tr("Ruby"),
        "garden": tr("Garden"),
        "peacock": tr("Peacock"),
    }


def load_deck(name: str, back: str, four_colour: bool, high_contrast: bool = False) -> Deck:
    """The chosen deck. An unknown deck or back gives the default one."""
    if back not in back_choices():
        back = "midnight"
    kind = LargeDeck if name == "large" else ClassicDeck
    return kind(back, four_colour, high_contrast)
