"""A module for each command, with `register(parser)` and `run(arguments)`."""
