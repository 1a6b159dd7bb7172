"""Decisions beside the real one: a raise later, or against other opponents."""
