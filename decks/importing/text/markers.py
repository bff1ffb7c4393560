"""The bullets, numbers and quotes that a list puts round its items."""

import re
from collections.abc import Sequence

from decks.importing.text.line_patterns import mostly

_BULLET = re.compile(r"(?:[-*+–—>]\s+|[•◦▪▫‣⁃●○■□►▸➤→·☐☑✓✔]\s*)")
_CHECKBOX = re.compile(r"\[[ xX]?\]\s+")
_TIGHT_BULLET = re.compile(r"[-*](?=[^\W\d_])(?!.*\*)")
_LABEL = re.compile(r"(?i)(?:q|question|frage|pregunta) ?#?(?:\d{1,5} ?[:.)-]|:)\s+")
_NUMBER = re.compile(r"(\d{1,5})[.)]\s+")
# These could also begin a card, so they count only when the list goes on counting.
_LOOSE_NUMBER = re.compile(
    r"[#(\[]?(\d{1,5})(?:\.-|[.)\]:]|\s[-–—:.)](?=\s)|-(?=\s))\s*(?=[^\d\s])|#(\d{1,5})\s+"
)
_BARE_NUMBER = re.compile(r"(\d{1,5})\s+(?=[A-ZÀ-Þ¿])")
_LETTER = re.compile(r"([a-z])[.)]\s+|([A-Z])\)\s+")
_QUOTED = re.compile(r"""(?:"((?:[^"\\]|\\.)+)"|'((?:[^'\\]|\\.|'')+)'|“([^“”]+)”)(,?)""")


def without_markers(items: Sequence[str]) -> list[str]:
    """On its own, "1984. What a year" is a card that starts with a number, so the whole list decides."""
    items = [_after(_CHECKBOX, _after(_BULLET, item)) for item in items]
    if len(items) > 1 and mostly(items, _TIGHT_BULLET.match):
        items = [_after(_TIGHT_BULLET, item) for item in items]
    numbered = 2 * sum(1 for item in items if _NUMBER.match(item)) > len(items)
    numbers = [_marker(item) for item in items]
    counted = {number for number, _ in numbers if number is not None}
    bare = [int(found[1]) for item in items if (found := _BARE_NUMBER.match(item))]
    counts_bare = len(bare) > max(2, len(items) // 2) and bare == list(range(bare[0], bare[0] + len(bare)))
    unmarked = []
    for item, (number, end) in zip(items, numbers, strict=True):
        in_a_run = number is not None and not counted.isdisjoint((number - 1, number + 1))
        if in_a_run or (_NUMBER.match(item) and (numbered or number == 1)):
            item = item[end:]
        elif counts_bare:
            item = _after(_BARE_NUMBER, item)
        unmarked.append(_after(_LABEL, item))
    return unmarked


def without_quotes(items: Sequence[str], are_sayings: bool) -> list[str]:
    """Without the quotes and commas of a list cut from a program. A list of sayings keeps plain quotes."""
    found = [_QUOTED.fullmatch(item) for item in items]
    if len(items) < 2 or not mostly(found, bool) or (are_sayings and not any(m and m[4] for m in found)):
        return list(items)
    return [
        re.sub(r"""\\(["'\\])""", r"\1", match[1] or match[2] or match[3]) if match else item
        for item, match in zip(items, found, strict=True)
    ]


def _after(marker: re.Pattern[str], item: str) -> str:
    found = marker.match(item)
    return item[found.end() :] if found else item


def _marker(item: str) -> tuple[int | None, int]:
    """The item's number, and where its text starts. Letters count from a million, apart from numbers."""
    if found := _NUMBER.match(item) or _LOOSE_NUMBER.match(item):
        return int(found[1] or found[2]), found.end()
    if found := _LETTER.match(item):
        return 1_000_000 + ord(found[1] or found[2]), found.end()
    return None, 0
