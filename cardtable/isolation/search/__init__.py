"""Runs searches in a worker process, so that the window never waits."""
