"""Provides the computer players and the hint for games with several seats."""
