"""The page that holds the table, with its panels, log and solver."""
