"""The plain search, in Python. It needs only a game's rules, and works without Numba."""
