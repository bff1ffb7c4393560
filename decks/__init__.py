"""The cards and boards, and the code that loads, checks and imports them."""
