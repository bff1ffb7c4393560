"""Posts to a group's chat: the outbox, and what each service takes."""
