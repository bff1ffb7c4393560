"""Profiler on a player's terminal."""
