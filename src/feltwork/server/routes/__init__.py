"""The HTTP and WebSocket API, a module for each part."""
