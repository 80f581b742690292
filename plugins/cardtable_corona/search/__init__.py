"""Corona's hints and solver."""
