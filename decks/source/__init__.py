"""The files that decks come from: reading them, their limits and their problems."""
