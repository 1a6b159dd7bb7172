"""The brain that is learned from people's hands. docs/bots.md describes it."""
