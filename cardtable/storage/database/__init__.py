"""Manages the SQLite file: its schema, its transactions, and all that can go wrong with it."""
