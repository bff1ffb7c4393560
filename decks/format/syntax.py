"""TOML as people type it, and its syntax errors in plain words."""

import re
from typing import Any

import tomli

from decks.source.limits import MAX_NESTING, MAX_VALUES, TOO_DEEP
from decks.source.problems import DeckError, Problem

# Closing quotes are optional, so that an unclosed string is scanned once and not from every quote.
STRING = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']++|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
ODD_SPACES = "\u00a0\u2000-\u200b\u202f\u205f\u3000\ufeff"

_PROSE = re.compile(rf"({STRING}|#.*)")
# What copying from a web page or a chat brings along.
_STRAY = re.compile(f"(?m)[{ODD_SPACES}]|^```(?:toml)?$")
_BRACKET = re.compile(r"[\[\]{}]")
_LONG_KEY = re.compile(rf"\.(?:[\w \t-]*+\.){{{MAX_NESTING - 1}}}")

_QUOTE_IT = 'put text in straight double quotes, as in "A house cat"'
_CLOSE_IT = "close the quotes on the line where they open"
_ONCE = "give each key once, and write a kind either as one list or as [[blocks]]"
_FIXES = {
    "Unclosed array": 'put a comma between items and ] after the last; write a quote in a text as \\"',
    "Unclosed inline table": "put a comma between keys and } after the last",
    "Illegal character": _CLOSE_IT,
    "Found invalid character": _CLOSE_IT,
    "Unterminated string": _CLOSE_IT,
    "Expected \"'": _CLOSE_IT,
    "Unescaped": "write a backslash as \\\\",
    "Invalid hex": "write a backslash as \\\\",
    "Invalid value": f"{_QUOTE_IT}, and close every list with ]",
    "Cannot": _ONCE,
    "Duplicate": _ONCE,
    "Expected newline": 'put one key on a line; write a quote in a text as \\"',
    "Expected ']": "write a card's heading as [[ego]]",
}
_OTHERWISE = 'write key = "value"; a spreadsheet or a plain list needs `parlour decks import` first'


def parse_toml(text: str, file: str) -> tuple[dict[str, Any], str]:
    """The document, and the text that it was parsed from, which has the same lines."""
    # Even pieces are structure, odd ones are strings and comments.
    pieces = _PROSE.split(text)
    # Structure holds no quotes, so a quote can join it up for a single pass.
    pieces[0::2] = _STRAY.sub(" ", '"'.join(pieces[0::2])).split('"')
    text = "".join(pieces)
    pieces[1::2] = ["\n" * piece.count("\n") for piece in pieces[1::2]]
    skeleton = "".join(pieces)
    if sum(map(skeleton.count, ",=\n")) > MAX_VALUES:
        message = f"has more than the limit of {MAX_VALUES:,} values and lines; split it into several decks"
        raise DeckError([Problem(file, 1, message)], "too_large")
    if (position := _too_deep(skeleton)) is not None:
        raise DeckError([Problem(file, skeleton.count("\n", 0, position) + 1, TOO_DEEP)])
    try:
        return tomli.loads(text), text
    except tomli.TOMLDecodeError as error:
        raise DeckError([_explain(error, text, file)]) from None
    except RecursionError:
        raise DeckError([Problem(file, 1, TOO_DEEP)]) from None
    except ValueError:
        # Python refuses to convert an integer of thousands of digits.
        digits = re.search(r"[\d_]{600}", skeleton)
        line = skeleton.count("\n", 0, digits.start() if digits else 0) + 1
        raise DeckError([Problem(file, line, "this number is far too long; shorten it")]) from None


def _too_deep(skeleton: str) -> int | None:
    depth = 0
    for bracket in _BRACKET.finditer(skeleton):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_NESTING:
            return bracket.start()
        if depth < 0:
            break
    key = _LONG_KEY.search(skeleton)
    return key.start() if key else None


def _explain(error: tomli.TOMLDecodeError, text: str, file: str) -> Problem:
    fix = next((fix for start, fix in _FIXES.items() if error.msg.startswith(start)), _OTHERWISE)
    if text.startswith(tuple("“”„‘’«»"), error.pos):
        fix = f"curly quotes can't open or close a text: {_QUOTE_IT}"
    line = min(error.lineno, text.rstrip().count("\n") + 1)
    return Problem(file, line, f"not valid TOML at column {error.colno} ({error.msg[:80]}); {fix}")
