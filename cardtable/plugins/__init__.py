"""Finding, installing, scaffolding and checking plugins."""
