"""What a room keeps of its games: dated results, and the moments that someone chose."""
