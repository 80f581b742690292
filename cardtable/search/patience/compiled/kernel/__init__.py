"""The compiled search itself: best-first search, proofs of a loss, and playouts."""
