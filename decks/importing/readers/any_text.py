"""Which format a text is in, by its file's name and by its look, and the reader for that format."""

import re
from collections.abc import Iterator

from decks.format.cards import Entry
from decks.format.deckfile import is_deck, read_entries
from decks.format.values import without_colours
from decks.importing.readers.delimited import read_lines
from decks.importing.readers.json_list import read_json
from decks.importing.readers.markdown_list import read_markdown
from decks.importing.readers.yaml_list import read_yaml
from decks.importing.reading import Reading
from decks.importing.text.headings import heading_of
from decks.importing.text.line_patterns import mostly

# Programs that export to "Excel" often write CSV under its name.
_SHEETS = (".csv", ".tsv", ".tab", ".xls", ".xlsx", ".ods")
_READERS = {
    **dict.fromkeys((".json", ".jsonc", ".jsonl", ".ndjson"), read_json),
    **dict.fromkeys((".yaml", ".yml"), read_yaml),
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mdx"), read_markdown),
}
_CODE = "js mjs cjs jsx ts tsx vue py rb php java kt swift dart go rs c h cpp cs lua sh sql r ex gd ipynb"
_UNREAD_SUFFIXES = {
    **{f".{suffix}": "a program's source code" for suffix in _CODE.split()},
    **dict.fromkeys((".html", ".htm"), "HTML"),
    **dict.fromkeys((".xml", ".fods", ".plist", ".opml"), "XML"),
    ".json5": "JSON5",
    **dict.fromkeys((".ini", ".properties", ".po"), "a file of settings or translations"),
    ".tex": "LaTeX",
    ".adoc": "AsciiDoc",
}
# Each is matched at the start of a line near the top.
_UNREAD_LOOKS = {
    "a rich-text document": r"\A\{\\rtf",
    "HTML": r"(?i:<!doctype html|<(?:html|head|body|ul|ol|li|table|div)[ >])",
    "XML": r"<\?xml|\A\s*<(\w+)[^<>\n]*>\s*<\w",
    "LaTeX": r"\\(?:documentclass|begin)\b[\[{]",
    "a Git LFS pointer, which stands in for the real file": r"version https://git-lfs",
    "a web server's error page": r"\A[45]\d\d:? (?:Not Found|Forbidden|Too Many Requests)\s*\Z",
    "TOML": r"\[\[\w+\]\]$",
    "a program's source code": (
        r"<\?php|#!/"
        r"|(?:export |module\.exports|(?:const|var|let|final|val) )[^=\n]{0,60}(?:= ?|default )[\[{]"
        r"|[$\w.]+ ?= ?[\[{(] ?(?:$|[\"'{])|INSERT INTO |CREATE TABLE "
    ),
}
_JSON = re.compile(r'\s*(?:\[\s*(?:["\[]|\]\s*\Z|\{\s*["}])|\{\s*(?:"|\}\s*\Z))')
_YAML_FIELD = re.compile(r"(?m)^ *(?:- +|  )(\w+): ")
_MARKDOWN = re.compile(r"(?m)\]\((?:https?://|#)|^```|^\|? ?:?-{3,}:? ?\|")
_TOP = 4000


def read_text(text: str, suffix: str, reading: Reading) -> Iterator[Entry]:
    """`suffix` is the file's, in lower case, or empty."""
    text, suffix = _unfenced(without_colours(text), suffix)
    reading.text, top = text, text[:_TOP]
    if suffix == ".toml" or (suffix not in (*_READERS, *_UNREAD_SUFFIXES) and is_deck(top)):
        if not reading.lenient:
            raise reading.report.fatal(
                1, "is a deck already; name it .toml, and use `parlour decks check` on it"
            )
        return iter(read_entries(text, reading.report)[1])
    if suffix in _READERS:
        return _READERS[suffix](text, reading)
    if suffix not in _UNREAD_SUFFIXES and _JSON.match(top):
        return read_json(text, reading)
    is_markdown = suffix not in _SHEETS and bool(_MARKDOWN.search(text))
    looks = (name for name, look in _UNREAD_LOOKS.items() if re.search(rf"(?m)^[ \t]*(?:{look})", top))
    if unread := _UNREAD_SUFFIXES.get(suffix) or (None if is_markdown else next(looks, None)):
        fix = "save the list as plain text, CSV, JSON, YAML or Markdown"
        raise reading.report.fatal(1, f"is {unread}, which can't be imported; {fix}", "not_a_list")
    if is_markdown:
        return read_markdown(text, reading)
    if suffix not in _SHEETS and _is_yaml(top):
        return read_yaml(text, reading)
    return read_lines(text, suffix in _SHEETS, reading)


def _unfenced(text: str, suffix: str) -> tuple[str, str]:
    """Copied from a chat, a whole list may sit in a code fence, which names its format."""
    opening, _, rest = text.strip().partition("\n")
    inside = rest.removesuffix("```")
    if not opening.startswith("```") or inside == rest or "```" in inside:
        return text, suffix
    named = f".{opening.strip('` ').lower()}"
    return "\n" + inside, named if named in (*_READERS, *_SHEETS) else suffix


def _is_yaml(top: str) -> bool:
    """A YAML list of plain texts reads as a plain list does, but one of objects doesn't."""
    keys = _YAML_FIELD.findall(top)
    return len(keys) > 1 and mostly(keys, lambda key: len(key) > 1 and key.islower() and heading_of(key), 0.4)
