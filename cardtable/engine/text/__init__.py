"""Puts a game into words: names, the move log, endings and the rules page."""
