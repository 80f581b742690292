"""Hints and solutions for games with one seat.

`compiled/` searches games that are made of blocks, and `plain/` searches any game. Both give a
`plan.Plan`, which `reasons/` puts into words. `scoring/` gives the hint in a game that is
played for its score.
"""
