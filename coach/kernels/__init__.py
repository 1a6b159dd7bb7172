"""The coach's compiled loops. As with `holdem.kernels`, import them only where they are used."""
