"""Plays the sounds."""
