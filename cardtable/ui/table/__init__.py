"""The table: where cards lie, how they move, and how a player takes hold of them."""
