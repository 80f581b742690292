"""The table's art: decks, surfaces, portraits and icons."""
