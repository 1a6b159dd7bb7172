"""A training session: its table, its hands, and the pages on which it is set up and played."""
