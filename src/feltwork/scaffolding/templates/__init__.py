"""What new folders are made from. The games are modules, so that linters see them."""
