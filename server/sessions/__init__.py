"""A connection: who it is, the seats that it holds, and its requests."""
