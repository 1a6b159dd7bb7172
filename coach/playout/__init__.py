"""Whole-hand values: each move is followed by the rest of the hand, on the same deals."""
