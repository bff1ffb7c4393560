"""Game data in TOML, with its reader and the importer of spreadsheets."""
