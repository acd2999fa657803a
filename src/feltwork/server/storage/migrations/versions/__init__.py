"""A file for each step. One that has been released never changes."""
