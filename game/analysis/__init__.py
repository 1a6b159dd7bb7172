"""Studying a spot: the replayer, and ranges for a table."""
