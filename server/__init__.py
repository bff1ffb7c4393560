"""What runs Parlour: the command, the doors, the live rooms and the store."""
