"""Reads the recorded results as figures, bests, history and exports."""
