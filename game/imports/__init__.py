"""Hands from elsewhere: uploaded files, and live hands."""
