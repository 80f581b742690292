"""Card Table: a desktop host for card games. Plugins import `cardtable.api` alone."""
