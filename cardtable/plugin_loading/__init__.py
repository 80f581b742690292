"""Finds a plugin's code, imports it into this process, and describes what it declares."""
