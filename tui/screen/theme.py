"""From roles to a terminal's codes, for one theme, depth of colour and character set.

An ink is a colour for text, and a ground is one for the background. A pen is both, as a terminal takes them.

A role is a few words: `bold` or `struck`, an ink, and `on` with a ground or with an ink as a fill. Each may
be left out. `large` before an ink is for letters made of blocks, and `edge` with a ground for the half blocks
that round off a card. `qr` is black on white, and `qr dark` the reverse.
"""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import tomli

_DEPTHS = ("true", "256", "16")
_GROUNDS = ("table", "felt", "key", "paper")
_BLACK, _WHITE = ["#000000", 16, 0], ["#ffffff", 231, 15]
BOLD, _REVERSE, _STRUCK = "1", "7", "9"

Colour = list[Any]


class Pen(NamedTuple):
    """In the numbers of the terminal's codes."""

    ink: str = ""
    ground: str = ""
    effects: tuple[str, ...] = ()


@cache
def _themes() -> dict[str, Any]:
    return tomli.loads(files("tui.screen").joinpath("themes.toml").read_text("utf-8"))


class Palette:
    def __init__(self, theme: str, depth: str, ascii_only: bool) -> None:
        self.ascii_only = ascii_only
        self._theme = _themes()[theme]
        self._depth = depth
        self._bright: dict[str, Colour] = _themes()["bright"] | self._theme.get("bright", {})

    def pen(self, role: str) -> Pen:
        before, _, ground = f" {role}".partition(" on ")
        words = before.split()
        ink = next((word for word in words if word not in ("bold", "struck", "edge", "large")), "text")
        effects = [code for word, code in (("bold", BOLD), ("struck", _STRUCK)) if word in words]
        if self._depth == "none":
            return Pen(effects=(*effects, *[_REVERSE] * self._reversed(role, ground)))
        if ink == "qr":
            fore, back = (_WHITE, _BLACK) if "dark" in words else (_BLACK, _WHITE)
        else:
            ground = ground or "table"
            fore, back = self._fill(ink) if "edge" in words else self._ink(ink, ground), self._fill(ground)
            if "large" in words:
                fore = self._theme.get("large", {}).get(ink, fore)
        if self._depth == "16" and fore[2] == 0:
            # Many terminals show bold black as grey.
            effects = [code for code in effects if code != BOLD]
        elif self._depth == "16" and fore[2] == back[2] and "edge" not in words:
            fore = self._ink("text", ground)
        return Pen(self._code(fore, 30), self._code(back, 40), tuple(effects))

    def edge(self, text: str, role: str) -> str:
        """Half blocks only make sense beside a fill that shows."""
        unfilled = self._depth == "none" and role.endswith("felt")
        if self.ascii_only:
            return ("-" if unfilled else " ") * len(text)
        return "─" * len(text) if unfilled else text

    def _reversed(self, role: str, ground: str) -> bool:
        if role.startswith("qr"):
            return ("table" in self._theme["light_grounds"]) == (role == "qr dark")
        return ground not in ("", "table", "felt")

    def _fill(self, name: str) -> Colour:
        colour: Colour = self._theme[name] if name in _GROUNDS else self._bright[name]
        return colour

    def _ink(self, name: str, ground: str) -> Colour:
        colour: Colour
        if ground in _GROUNDS and ground not in self._theme["light_grounds"]:
            colour = self._bright["text" if ground == "key" else name]
        else:
            # Only the darkest ink can be read on every fill.
            colour = self._theme.get("only_deep") or _themes()["deep"][name if ground in _GROUNDS else "text"]
        return colour

    def _code(self, colour: Colour, base: int) -> str:
        value = colour[_DEPTHS.index(self._depth)]
        if self._depth == "true":
            return f"{base + 8};2;" + ";".join(map(str, bytes.fromhex(value[1:])))
        if self._depth == "256":
            return f"{base + 8};5;{value}"
        return str(base + value if value < 8 else base + 52 + value)


@cache
def palette(theme: str, depth: str, ascii_only: bool) -> Palette:
    return Palette(theme, depth, ascii_only)


def change(old: Pen | None, new: Pen) -> str:
    """The shortest codes that lead from one pen to the other."""
    if old is None or not set(old.effects) <= set(new.effects):
        if old and set(old.effects) - set(new.effects) == {BOLD}:
            codes, old = ["22"], old._replace(effects=old.effects[1:])
        else:
            codes, old = ["0"], Pen()
    else:
        codes = []
    codes += [effect for effect in new.effects if effect not in old.effects]
    codes += [code for code, had in ((new.ink, old.ink), (new.ground, old.ground)) if code != had]
    return f"\x1b[{';'.join(codes)}m" if codes else ""
