"""The review, which steps through a played game."""
