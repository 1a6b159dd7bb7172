"""Testing the error band: the product's own sampler, forced onto spots that were counted."""
