"""Runs games in child processes: the guard around each process, and the workers inside."""
