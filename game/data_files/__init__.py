"""A visitor's data as one file."""
