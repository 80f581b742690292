"""The window's side of the table: its client, and the ways that a deal comes to it."""
