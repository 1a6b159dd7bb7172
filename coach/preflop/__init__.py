"""The preflop chart, and where a decision falls in it."""
