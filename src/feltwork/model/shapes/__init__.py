"""The geometry of boards."""
