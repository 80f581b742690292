"""Reads and writes records, deal codes, typed cards and other programs' formats."""
