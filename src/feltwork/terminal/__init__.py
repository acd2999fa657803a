"""Games in a terminal. Everything here is drawn from views, so it knows no game and no secret."""
