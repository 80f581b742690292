"""Installs, updates, removes and scaffolds plugins."""
