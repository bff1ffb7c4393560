"""From a line's roles to styled text, for one player's theme, colours and character set."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import tomli
from rich.cells import cell_len
from rich.color import Color, ColorSystem
from rich.segment import ControlType, Segment
from rich.style import Style

from tui.languages.words import in_ascii
from tui.pages.standing import COLOURS
from tui.screen.lines import Line

_BOLD = ("bold", "accent", "key", "good", "bad", "selected")
_GLYPHS = dict(
    zip(
        "╭╮╰╯┏┓┗┛─━│┃┼┴●○★✓✗▲▼▶▸›‹·•…–≈×←→↑↓▁▂▃▄▅▆▇█▀",
        '++++####-=|#+-#.*+x^v>>><-*.-~x<>^v____===#"',
        strict=True,
    )
)
# Anything but Latin letters and the screens' own signs.
_UNCERTAIN = re.compile(f"[^\\x00-\\u02ff{''.join(_GLYPHS)}“”’]")


@cache
def _themes() -> dict[str, Any]:
    return tomli.loads(files("tui.screen").joinpath("themes.toml").read_text("utf-8"))


@cache
def styles(theme: str, colours: str) -> dict[str, Style]:
    """Made at the player's own depth of colour, since a style caches its escape codes for everyone."""
    table = _themes()[theme]

    def colour(pair: list[str]) -> Color | None:
        if colours in ("none", "16"):
            return Color.parse(pair[1]) if colours == "16" else None
        return Color.parse(pair[0]).downgrade(
            ColorSystem.TRUECOLOR if colours == "true" else ColorSystem.EIGHT_BIT
        )

    ground = colour(table["background"])

    def inked(pair: list[str], *, bold: bool = False) -> Style:
        return Style(color=colour(pair), bgcolor=ground, bold=bold or None)

    def filled(pair: list[str]) -> Style:
        return Style(color=ground, bgcolor=colour(pair)) if ground else Style(reverse=True)

    names = ("dim", "border", "accent", "key", "good", "bad", "warn", "special", "ego", "melo", "duo")
    made = {name: inked(table[name], bold=name in _BOLD) for name in names}
    made |= {f"on_{name}": filled(table[name]) for name in names}
    made |= {
        f"heat{at}": filled(pair) if ground else Style(bold=at > 2) for at, pair in enumerate(table["heat"])
    }
    for at in range(COLOURS):
        pair = table["players"][at % len(table["players"])]
        made |= {f"name{at}": inked(pair), f"pawn{at}": filled(pair) if ground else Style(bold=True)}
    return made | {
        "": inked(table["text"]),
        "bold": inked(table["text"], bold=True),
        "out": inked(table["dim"]) + Style(strike=True),
        "selected": filled(table["accent"]),
        "cursor": filled(table["text"]),
    }


def segments(spans: Line, theme: str, colours: str, ascii_only: bool) -> list[Segment]:
    style_of = styles(theme, colours)
    made: list[Segment] = []
    column = 1
    pending, role = "", ""

    def flush() -> None:
        nonlocal column
        size = cell_len(pending)
        if ascii_only:
            made.append(Segment(_ascii(pending), style_of[role]))
        elif _uncertain(pending):
            # Terminals disagree on the width of emoji and some scripts. Clearing the space first and
            # stepping past it afterwards keeps whatever follows in its column on all of them.
            back, past = f"\x1b[{column}G", f"\x1b[{column + size}G"
            made.extend(
                (
                    _control(" " * size + back, style_of[role]),
                    Segment(pending, style_of[role]),
                    _control(past),
                )
            )
        elif pending:
            made.append(Segment(pending, style_of[role]))
        column += size

    for text, own, _ in spans:
        # Blank space looks the same in any ink, so it joins its neighbour and saves the escape codes.
        if own == role or not text or (not text.strip() and _inky(own) and _inky(role)):
            pending += text
        else:
            flush()
            pending, role = text, own
    flush()
    return made


def _inky(role: str) -> bool:
    return not role.startswith(("on_", "pawn", "heat", "selected", "cursor", "out"))


def _control(codes: str, style: Style | None = None) -> Segment:
    return Segment(codes, style, [(ControlType.CURSOR_MOVE_TO_COLUMN, 0)])


def _uncertain(text: str) -> bool:
    return not text.isascii() and _UNCERTAIN.search(text) is not None


@lru_cache(maxsize=1024)
def _ascii(text: str) -> str:
    """As wide as the original, so that nothing moves."""
    spelt = ""
    for char in unicodedata.normalize("NFC", text):
        plain = _GLYPHS.get(char) or in_ascii(char)[:1]
        spelt += plain if plain.isascii() else "?" * cell_len(char)
    return spelt.ljust(cell_len(text))[: cell_len(text)]
