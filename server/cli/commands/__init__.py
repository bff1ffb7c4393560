"""What each `parlour` command does."""
