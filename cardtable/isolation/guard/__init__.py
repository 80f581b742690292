"""Runs a plugin's code in a child process that is ended if it hangs or eats memory."""
