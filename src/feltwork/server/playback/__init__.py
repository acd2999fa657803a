"""Looking back at games: their rounds, and their records, in and out."""
