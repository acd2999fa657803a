"""Bots at the site: in seats, giving hints, and weighing finished games."""
