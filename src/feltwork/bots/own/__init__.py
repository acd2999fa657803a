"""Bots that users write: what they are handed, and the processes in which they run."""
