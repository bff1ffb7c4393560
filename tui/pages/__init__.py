"""What is said and offered: getting in, home, the lobby, the games, menus and help. It knows no medium."""
