"""The pages around the games: getting in, home, the lobby, menus and help."""
