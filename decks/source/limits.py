"""How much one deck may hold. The limits on a card's text are in engine.cards."""

MAX_MEGABYTES = 8
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_CARDS = 20_000
MAX_LINES = 100_000  # of a spreadsheet or a list
MAX_VALUES = 1_000_000  # of a TOML file, counted before it is parsed
MAX_DATA_VALUES = 300_000  # of JSON or YAML, with its aliases written out
MAX_MARKDOWN_MEGABYTES = 2
MAX_UNPACKED_MEGABYTES = 64  # of a workbook
MAX_ISOLATED_MEGABYTES = 512  # of memory, to read a workbook or an upload
MAX_ISOLATED_SECONDS = 20
MAX_COLUMNS = 200  # of a table or an object that wasn't made for Parlour
MAX_NESTING = 12
MAX_ID = 100
# Above MAX_CARDS, so that a mistake made on every card is still listed in full.
MAX_PROBLEMS = 25_000

TOO_LARGE = f"is larger than the limit of {MAX_MEGABYTES} MB; split it into several decks"
TOO_MANY_LINES = f"has more than the limit of {MAX_LINES:,} lines; split it into several decks"
TOO_DEEP = f"nests deeper than the limit of {MAX_NESTING} levels; look for brackets left open"
TOO_MANY_CARDS = f"has more than the limit of {MAX_CARDS:,} cards; split it into several decks"
TOO_MANY_COLUMNS = f"has more than the limit of {MAX_COLUMNS} columns or different keys"
TOO_MANY_VALUES = f"has more than the limit of {MAX_DATA_VALUES:,} values; split it into several decks"
TOO_MUCH_MARKDOWN = (
    f"is Markdown past the limit of {MAX_MARKDOWN_MEGABYTES} MB or {MAX_LINES:,} lines; split it"
)
