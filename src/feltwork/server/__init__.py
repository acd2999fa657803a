"""The online table: a site on which people and bots play any game."""
