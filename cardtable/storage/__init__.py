"""Stores saves, statistics and settings.

Trouble with the disk is reported, and never stops play.
"""
