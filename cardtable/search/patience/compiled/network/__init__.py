"""The value of a position by a small neural network. `trained/` holds the networks that ship."""
