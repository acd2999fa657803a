"""Playtests that the studio starts, follows, keeps and compares."""
