"""What is kept on disk: one SQLite database of rooms and profiles."""
