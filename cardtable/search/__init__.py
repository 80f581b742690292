"""This package holds the hints, the computer players and the solver."""
