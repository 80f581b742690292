"""Every child process that runs a game: the guard around it, and the workers inside."""
