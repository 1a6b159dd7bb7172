"""Following a player's hand, and grading its decisions."""
