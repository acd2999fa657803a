"""What runs a game: matches, positions, views, imagined worlds and the two executors."""
