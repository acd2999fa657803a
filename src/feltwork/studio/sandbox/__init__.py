"""The sandbox: real entities, pushed around with no rules. It reads the game, so it runs in a worker."""
