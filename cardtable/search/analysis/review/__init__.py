"""The review of a played game, for the window and the command alike.

Every search in it is bounded by work, so a record gets the same review each time.
"""
