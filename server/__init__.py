"""What runs Parlour: the command, the hub, the store and the SSH listener."""
