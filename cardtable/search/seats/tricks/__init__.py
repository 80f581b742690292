"""Provides compiled players for the games that derive from `Tricks`."""
