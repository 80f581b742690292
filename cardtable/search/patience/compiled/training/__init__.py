"""Self-play that tunes the weights and trains the networks."""
