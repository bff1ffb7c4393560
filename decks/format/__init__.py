"""Reading, checking and writing a deck file."""
