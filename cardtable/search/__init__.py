"""Hints, computer players and the solver, and the process that they think in."""
