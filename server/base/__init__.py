"""What every other part of the server may use: the clock, the log and errors."""
