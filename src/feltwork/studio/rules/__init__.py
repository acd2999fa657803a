"""Rules at work: their source, their faults, and a game to step through."""
