"""The rooms that are in memory: their changes, bots, chat, codes and expiry."""
