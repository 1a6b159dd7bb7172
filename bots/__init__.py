"""The opponents: profiles, versioned brains, and the ranges that follow from how they play."""
