"""Finding the catalogue's texts on a screen, however they are worded and wherever they wrap."""

import re
from string import Formatter

from tui.languages.words import Words, catalogue

# Spaces, or the end of a row and the start of the next, past the borders of any other panel.
_GAP = r"(?:[^\S\n]+|[^\S\n]*(?:[│╭╰][^\n]*)?\n(?:[^\n]*?│)??[^\S\n]*)"
_ANYTHING = r"[\s\S]{1,200}?"
_MARK = "\0"


def wrapped(text):
    return _GAP.join(map(re.escape, text.replace(" · ", " \1 ").split())).replace(f"{_GAP}\1", "(?: ·|,)")


def pattern(key, language="en", **params):
    """A parameter may be a compiled pattern. One that is left out matches anything."""
    texts = catalogue(language)
    template = texts.get(key) or texts[f"{key}.other"]
    fields = {name for _, name, _, _ in Formatter().parse(template) if name}
    holes = dict.fromkeys(fields - params.keys(), _ANYTHING)
    holes |= {name: value.pattern for name, value in params.items() if isinstance(value, re.Pattern)}
    text = Words(language)(key, **params | {name: f"{_MARK}{name}{_MARK}" for name in holes})
    pieces = wrapped(text).split(_MARK)
    pieces[1::2] = (holes[name] for name in pieces[1::2])
    return "".join(pieces).removeprefix(_ANYTHING).removesuffix(_ANYTHING)
