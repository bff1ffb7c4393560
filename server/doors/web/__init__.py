"""The door for browsers: a few fixed files, and a WebSocket into the hub."""
