"""From lists, sheets and other files that people have to cards, with one reader for each format."""
