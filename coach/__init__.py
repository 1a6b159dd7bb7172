"""The coach: what each action is worth, how a decision is graded, and how to say so."""
