"""Uses the searches to judge deals and played games."""
