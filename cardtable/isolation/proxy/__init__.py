"""Lets the window play a third-party game, whose rules run in a guarded process."""
