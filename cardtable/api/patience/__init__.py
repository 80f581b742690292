"""Building blocks that make a usual patience a short declaration."""
