"""Learning the weights of `sliders-2` from recorded hands. docs/bots.md gives the method."""
