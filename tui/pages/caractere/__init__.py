"""Caractère on a player's terminal."""
