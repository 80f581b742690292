"""Checks that a patience's short cuts and solver never call a winnable position lost."""
