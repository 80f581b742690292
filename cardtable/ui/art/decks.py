"""The decks and backs that a player can choose from."""

from collections.abc import Iterator

from cardtable.api import tr
from cardtable.ui.art import faces
from cardtable.ui.art.deck import Deck

__all__ = [
    "Deck",
    "back_choices",
    "deck_choices",
    "installed_choices",
    "is_installed_deck",
    "load_deck",
]

_DEFAULT_BACK = "midnight"
_BACKS = (_DEFAULT_BACK, "ruby", "garden", "peacock")


def deck_choices() -> dict[str, str]:
    """Return the names and labels of our own decks, the default first."""
    return {deck.id: deck.title for deck in faces.cardtable_decks()}


def installed_choices() -> Iterator[tuple[str, str]]:
    """Yield the name and label of each installed deck that Qt can draw. The first call is slow."""
    # SVG decks are slow to import, and the first picture seldom needs them.
    from cardtable.ui.art.installed import installed_decks

    spare = load_deck("classic", _DEFAULT_BACK, four_colour=False)
    for name, deck in installed_decks().items():
        if deck.is_usable(spare):
            yield name, deck.title


def is_installed_deck(name: str) -> bool:
    return ":" in name


def back_choices() -> dict[str, str]:
    """Return the names and labels of the backs, the default first."""
    labels = tr("Midnight"), tr("Ruby"), tr("Garden"), tr("Peacock")
    return dict(zip(_BACKS, labels, strict=True))


def load_deck(name: str, back: str, four_colour: bool, high_contrast: bool = False) -> Deck:
    """Return the chosen deck. An unknown deck or back gives the default one.

    An installed deck keeps its own back and colours.
    """
    if back not in _BACKS:
        back = _DEFAULT_BACK
    kinds = {deck.id: deck.kind for deck in faces.cardtable_decks()}
    ours = kinds.get(name, faces.ClassicDeck)(back, four_colour, high_contrast)
    if not is_installed_deck(name):
        return ours
    # SVG decks are slow to import, and the first picture seldom needs them.
    from cardtable.ui.art.installed import installed_decks

    deck = installed_decks().get(name)
    return deck.load(ours) if deck is not None and deck.is_usable(ours) else ours
