"""Provides what is not about cards: errors, folders, files, the cache and languages."""
