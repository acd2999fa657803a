"""Games that people played, put to the same questions as games between bots."""
