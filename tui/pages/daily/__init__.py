"""The Today part of a room: the daily card."""
