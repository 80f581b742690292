"""Kolmonen's computer players and its hint. They are given one seat's view, and nothing else."""
