"""The table runs a game or match, and gives each client updates of its own."""
