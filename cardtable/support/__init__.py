"""What is not about cards: errors, folders, files and languages."""
