"""The trainer, with a folder for each feature."""
