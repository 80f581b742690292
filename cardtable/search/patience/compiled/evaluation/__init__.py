"""The value of a position as a weighted sum. `tuned/` holds the weights that ship."""
