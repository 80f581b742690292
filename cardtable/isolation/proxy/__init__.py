"""Lets the window play a stranger's game, whose rules run in a guarded process."""
