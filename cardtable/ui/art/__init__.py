"""What the table looks and sounds like: decks, table surfaces, icons and sounds."""
