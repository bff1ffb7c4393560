"""Rows as a terminal would show them."""

import pyte

from tui.screen import theme
from tui.screen.canvas import Canvas
from tui.screen.lines import width_of


def text_of(rows):
    return ["".join(span.text for span in row).rstrip() for row in rows]


def blank_terminal(width, height):
    screen = pyte.Screen(width, height)
    screen.reset_mode(pyte.modes.DECAWM)
    return screen


def shown(rows, name="dark", colours="true", ascii_only=False):
    screen = blank_terminal(max(map(width_of, rows)), len(rows))
    pyte.Stream(screen).feed(Canvas().show(rows, screen.columns, theme.palette(name, colours, ascii_only)))
    return screen
