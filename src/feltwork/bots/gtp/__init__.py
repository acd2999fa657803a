"""The Go Text Protocol as a bot: the dialects that games bring, and outside engines in a seat."""
