"""Who may come in, and for how long: one set of rules and counts for every door."""
