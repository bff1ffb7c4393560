"""Posts to the group's chat: the host's pages, and the words of a post."""
