"""Holds one deal and its match: the cards, the moves, the players and the clock."""
