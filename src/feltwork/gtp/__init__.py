"""`feltwork gtp`: our bots as an engine for the Go Text Protocol."""
