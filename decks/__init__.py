"""The decks: their file format, the importer of other formats, and the library that a server offers."""
