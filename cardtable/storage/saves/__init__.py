"""Saves the games in progress, and records how each one ends."""
