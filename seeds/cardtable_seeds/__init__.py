"""Deal numbers that are proved winnable, with their grades."""
