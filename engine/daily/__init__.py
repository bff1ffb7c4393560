"""The daily card: both games, for people who are never online together. docs/daily.md has the rules."""
