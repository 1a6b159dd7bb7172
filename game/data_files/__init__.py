"""A visitor's history as a whole: its data file, and its private link."""
