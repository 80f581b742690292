"""Finds, installs, scaffolds and checks plugins."""
