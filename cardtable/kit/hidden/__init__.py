"""Checks that a game gives away no card that a seat has not seen."""
