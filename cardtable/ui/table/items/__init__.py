"""What the scene draws: cards, plates, marks and effects."""
