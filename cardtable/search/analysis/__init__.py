"""This package uses the searches to judge deals and played games."""
