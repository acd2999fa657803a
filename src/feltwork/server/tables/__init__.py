"""Tables: who sits where, what has been played, the clocks and the offers."""
