"""The coach's reasoning in plain words, with this hand's numbers in them."""
