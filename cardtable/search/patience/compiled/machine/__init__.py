"""The memory of the compiled search, and the rules of a game on a packed position."""
