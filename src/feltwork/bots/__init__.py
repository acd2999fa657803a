"""Bots for any game, written in the language that compiles."""
