"""The hub: live rooms, their timers, chat and bots, and each player's session with them."""
