"""JSON, and JSON Lines, as a tree that knows its lines."""

import json
import re
from collections.abc import Iterator

from decks.format.cards import Entry
from decks.importing.readers.tree import Node, add_child, read_tree
from decks.importing.reading import Reading
from decks.source.limits import MAX_DATA_VALUES, MAX_NESTING, TOO_DEEP, TOO_MANY_VALUES
from decks.source.report import Report

# The closing quote is optional, so that an unclosed string is scanned once and not from every quote.
_STRING = r'"(?:[^"\\]++|\\[\s\S])*+"?'
_TOKEN = re.compile(rf'{_STRING}|[\[\]{{}}]|[^\s\[\]{{}},:"]+')
# Lists that are edited by hand gather comments and a last comma.
_COMMENT = re.compile(rf"({_STRING})|//.*|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?")
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_NOT_SPACE = re.compile(r"\S")
# Objects come as tuples of pairs, since a dict would lose a key that is given twice.
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=float, strict=False)


def read_json(text: str, reading: Reading) -> Iterator[Entry]:
    for loose in (_COMMENT, _LAST_COMMA):
        text = loose.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)
    tokens = iter(_tokens(text, reading.report))
    documents = []
    position = 0
    while start := _NOT_SPACE.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            message = f"is not valid JSON at column {error.colno} ({error.msg}); check its commas and quotes"
            raise reading.report.fatal(error.lineno, message) from None
        documents.append(_node(value, tokens))
    return read_tree(documents, reading)


def _tokens(text: str, report: Report) -> list[tuple[int, str]]:
    """The line and the start of every key and value, in order. Checks the limits before anything is built."""
    tokens: list[tuple[int, str]] = []
    line, position, depth = 1, 0, 0
    for token in _TOKEN.finditer(text):
        line += text.count("\n", position, token.start())
        position = token.start()
        if token[0] in ("]", "}"):
            depth -= 1
            if depth < 0:
                break
            continue
        depth += token[0] in ("[", "{")
        tokens.append((line, token[0][:40]))
        if depth > MAX_NESTING or len(tokens) > MAX_DATA_VALUES:
            raise report.fatal(line, TOO_DEEP if depth > MAX_NESTING else TOO_MANY_VALUES, "too_large")
    return tokens


def _node(value: object, tokens: Iterator[tuple[int, str]]) -> Node:
    line, written = next(tokens, (1, ""))
    if isinstance(value, list):
        return Node(line, [_node(item, tokens) for item in value])
    if isinstance(value, tuple):
        children: dict[str, Node] = {}
        for key, item in value:
            next(tokens, None)
            add_child(children, key, _node(item, tokens))
        return Node(line, children)
    if isinstance(value, str) or value is None:
        return Node(line, value or "")
    return Node(line, written, is_text=False)
