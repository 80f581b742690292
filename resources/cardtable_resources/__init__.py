"""Card art, icons, sounds and translations."""
