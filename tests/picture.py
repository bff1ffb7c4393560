"""A terminal screen as a picture, for the README and for looking at."""

from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from wcwidth import wcswidth

FONTS = Path("/usr/share/fonts")
WIDTH, HEIGHT, SIZE = 10, 20, 16.6
# Terminals draw these themselves, so that they meet. Each fills its cell from one height to another.
BLOCKS = {"▀": (0, 0.5), **{block: (1 - eighths / 8, 1) for eighths, block in enumerate("▁▂▃▄▅▆▇█", 1)}}
NAMED = {
    "brown": "cdcd00",
    "bfightmagenta": "ff55ff",  # as pyte spells it
    "brightbrown": "ffff00",
    "brightblack": "7f7f7f",
    "brightgreen": "00ff00",
    "white": "e5e5e5",
    "blue": "3465a4",
}


@cache
def font(name):
    found = next(FONTS.rglob(name), None)
    if found is None:
        raise SystemExit(f"{name} is missing: install fonts-dejavu-core, and fonts-noto-cjk for wide scripts")
    return ImageFont.truetype(found, SIZE)


@cache
def glyph(text, wide, bold):
    mask = Image.new("L", (2 * WIDTH, HEIGHT))
    face = "NotoSansCJK-Regular.ttc" if wide else f"DejaVuSansMono{'-Bold' * bold}.ttf"
    ImageDraw.Draw(mask).text((0, 15), text, 255, font(face), anchor="ls")
    return mask


def colour(name, default):
    name = default if name == "default" else NAMED.get(name, name)
    return f"#{name}" if all(char in "0123456789abcdef" for char in name) else name.removeprefix("bright")


def picture(screen):
    """`screen` is a pyte.Screen."""
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in reversed(range(screen.columns)):
            cell = screen.buffer[y][x]
            ink, ground = colour(cell.fg, "d0d0d0"), colour(cell.bg, "101010")
            if cell.reverse:
                ink, ground = ground, ink
            wide = wcswidth(cell.data) > 1
            left, top = x * WIDTH, y * HEIGHT
            draw.rectangle((left, top, left + WIDTH * (1 + wide) - 1, top + HEIGHT - 1), ground)
            if cell.data in BLOCKS:
                start, end = (round(HEIGHT * part) for part in BLOCKS[cell.data])
                draw.rectangle((left, top + start, left + WIDTH - 1, top + end - 1), ink)
            elif cell.data.strip():
                image.paste(ink, (left, top), glyph(cell.data, wide, cell.bold))
            if cell.strikethrough:
                draw.line((left, top + HEIGHT // 2, left + WIDTH, top + HEIGHT // 2), ink)
    return image
