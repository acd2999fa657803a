"""The built-in games. Each module or package here is one game, named as the module is, with hyphens."""
