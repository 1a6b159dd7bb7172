"""The game: training sessions, their pages, and simulations of them."""
