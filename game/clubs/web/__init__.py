"""The clubs' pages."""
