"""Caractère: a race in which you move by guessing how the others answered."""
