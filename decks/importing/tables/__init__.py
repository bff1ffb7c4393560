"""Rows and columns as cards, whichever format they came in."""
