"""Clubs: private home games in which bots fill the empty seats."""
