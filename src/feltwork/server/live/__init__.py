"""WebSockets: who is watching which table, and what they are sent."""
