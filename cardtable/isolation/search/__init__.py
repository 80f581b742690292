"""The worker process that searches, so that the window never waits."""
