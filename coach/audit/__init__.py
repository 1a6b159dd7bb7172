"""Holding a brain's reads of people against the hands that they really played."""
