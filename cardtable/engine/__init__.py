"""A game in progress: its deal, history, clock, seats and record. No Qt, no search."""
