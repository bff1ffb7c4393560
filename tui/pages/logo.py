"""The name over the door."""

from tui.languages.words import Words
from tui.model.page import Look, Picture
from tui.screen.lines import BLANK, Block, Span, centred, line, wrap

_LETTERS = (
    ("█▀▀▄ ", "▄▀▀▄ ", "█▀▀▄ ", "█    ", "▄▀▀▄ ", "█  █ ", "█▀▀▄"),
    ("█▄▄▀ ", "█▄▄█ ", "█▄▄▀ ", "█    ", "█  █ ", "█  █ ", "█▄▄▀"),
    ("█    ", "█  █ ", "█  █ ", "█▄▄▄ ", "▀▄▄▀ ", "▀▄▄▀ ", "█  █"),
)


def logo(t: Words) -> Picture:
    def draw(look: Look) -> Block:
        rows = [tuple(Span(part, f"name{at}") for at, part in enumerate(row)) for row in _LETTERS]
        if t.ascii_only or look.height < 19:
            rows = [line("P A R L O U R", "accent")]
        tagline = [line(row, "dim") for row in wrap(t("tagline"), look.width)]
        return [centred(row, look.width) for row in (*rows, BLANK, *tagline)]

    return Picture(draw, list)
