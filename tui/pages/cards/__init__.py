"""The Cards part of a room: every card that it plays, and writing its own."""
