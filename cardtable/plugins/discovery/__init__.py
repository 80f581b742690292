"""Finds out which plugins and games there are."""
