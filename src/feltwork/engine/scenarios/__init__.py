"""Scenarios: positions to start from, described by hand or saved from a match."""
