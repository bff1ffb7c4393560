"""How much one deck may hold. The limits on a card's text are in engine.cards."""

MAX_MEGABYTES = 8
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_CARDS = 20_000
MAX_LINES = 100_000  # of a spreadsheet or a list
MAX_VALUES = 1_000_000  # of a TOML file, counted before it is parsed
MAX_NESTING = 12
MAX_ID = 100
# Above MAX_CARDS, so that a mistake made on every card is still listed in full.
MAX_PROBLEMS = 25_000

TOO_LARGE = f"is larger than the limit of {MAX_MEGABYTES} MB; split it into several decks"
TOO_MANY_CARDS = f"has more than the limit of {MAX_CARDS:,} cards; split it into several decks"
