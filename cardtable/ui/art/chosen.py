"""The deck and the table that the settings ask for."""

from cardtable.ui.art.decks import Deck, load_deck
from cardtable.ui.art.themes import Theme, load_theme
from cardtable.ui.preferences import Preferences


def deck_and_theme(chosen: Preferences, desktop_is_dark: bool) -> tuple[Deck, Theme]:
    theme = load_theme(chosen.theme, desktop_is_dark)
    return load_deck(chosen.deck, chosen.back, chosen.four_colour, theme.high_contrast), theme
