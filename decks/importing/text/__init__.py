"""What a single line, heading or name means."""
