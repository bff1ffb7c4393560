"""A public address for a machine that has none, and the check that friends can reach it."""
