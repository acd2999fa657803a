"""Replaying finished games to count what happened in them. Either executor runs this code."""
