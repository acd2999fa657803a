"""The routes that the studio's own pages use. They are no public API."""
