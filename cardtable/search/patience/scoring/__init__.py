"""This package gives the hint in a patience that is played for its score."""
