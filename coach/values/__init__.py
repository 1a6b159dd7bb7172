"""What folding, calling and raising are worth."""
