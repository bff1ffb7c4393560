"""The ways in: SSH and the web."""
