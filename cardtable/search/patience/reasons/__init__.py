"""The sentences that tell a player why a hint is worth following."""
