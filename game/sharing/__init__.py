"""Replay links, and playing a friend's cards."""
