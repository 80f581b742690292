"""The page where a game is chosen."""
