"""YAML as a tree of texts. Nothing is converted or constructed, so `no` and `007` stay as typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import yaml

from decks.format.cards import Entry
from decks.importing.readers.tree import Node, add_child, read_tree
from decks.importing.reading import Reading
from decks.importing.text.headings import heading_of
from decks.importing.text.line_patterns import mostly
from decks.source.limits import MAX_DATA_VALUES, MAX_NESTING, TOO_DEEP, TOO_MANY_VALUES
from decks.source.report import Report

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# To YAML, " #1 fan?" is a comment. One that was meant as a comment has a space after the sign.
_REST_OF_TEXT = re.compile(r" #\w.*")
_MULTIPLIES = "has YAML aliases that multiply it far past its size; write the list out in full"
_MAX_GROWTH = 10


@dataclass(slots=True)
class _Open:
    """A list or an object that is being read. `size` is the tree's when it began."""

    line: int
    is_list: bool
    anchor: str | None
    size: int
    items: list[Node] = field(default_factory=list)
    height: int = 0


def read_yaml(text: str, reading: Reading) -> Iterator[Entry]:
    try:
        documents = _documents(text, reading.report)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "a character that it doesn't allow"
        fix = "check its indents, and put quotes around a text that holds a colon or starts with a sign"
        message = TOO_DEEP if "nesting depth" in problem else f"is not valid YAML ({problem}); {fix}"
        raise reading.report.fatal(mark.line + 1 if mark else 1, message) from None
    documents = [document for document in documents if document.value]
    if len(documents) == 1 and isinstance(documents[0].value, str):
        raise reading.report.fatal(1, 'is YAML with no list in it; start each card\'s line with "- "')
    return read_tree(documents, reading)


def _documents(text: str, report: Report) -> list[Node]:
    """Built from the parser's events, so that the limits hold before anything is multiplied."""
    lines = text.split("\n")
    stack = [_Open(1, True, None, 0)]
    anchors: dict[str | None, tuple[Node, int, int]] = {}
    # In characters, with every alias written out.
    size = 0
    for count, event in enumerate(yaml.parse(text, _PARSER)):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if count > MAX_DATA_VALUES:
            raise report.fatal(line, TOO_MANY_VALUES, "too_large")
        node, height = None, 0
        if isinstance(event, yaml.CollectionStartEvent):
            stack.append(_Open(line, isinstance(event, yaml.SequenceStartEvent), event.anchor, size))
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            done = stack.pop()
            node = Node(done.line, _rejoined(done.items) if done.is_list else _object(done.items))
            height = done.height + 1
            anchors[done.anchor] = (node, size - done.size, height)
        elif isinstance(event, yaml.ScalarEvent):
            node = Node(line, _scalar(event, lines, stack[-1].is_list))
            size += len(event.value) + 1
            anchors[event.anchor] = (node, len(event.value) + 1, 0)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise report.fatal(line, "is not valid YAML (an unknown alias); put quotes around this text")
            node, grown, height = anchors[event.anchor]
            size += grown
            if size > len(text) + min(_MAX_GROWTH * len(text), MAX_DATA_VALUES):
                raise report.fatal(line, _MULTIPLIES, "too_large")
        if len(stack) - 1 + height > MAX_NESTING:
            raise report.fatal(line, TOO_DEEP)
        if node:
            stack[-1].items.append(node)
            stack[-1].height = max(stack[-1].height, height)
    return stack[0].items


def _scalar(event: yaml.ScalarEvent, lines: list[str], in_list: bool) -> str:
    text: str = event.value
    end = event.end_mark
    if event.style or end is None or end.line >= len(lines):
        return text
    if text == "~" or (text == "null" and not in_list):
        return ""
    rest = None if text.endswith(("?", ".", "!")) else _REST_OF_TEXT.match(lines[end.line], end.column)
    return text + rest[0] if rest else text


def _object(items: list[Node]) -> dict[str, Node]:
    children: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if key.value == "<<" and isinstance(value.value, dict):
            merged |= value.value
        else:
            add_child(children, key.value if isinstance(key.value, str) else "", value)
    return merged | children


def _rejoined(items: list[Node]) -> list[Node]:
    """To YAML, "- Be honest: who snores?" is an object, though it was meant as a text."""
    pairs = {index: pair for index, item in enumerate(items) if (pair := _lone_pair(item))}
    keys = [key for key, _ in pairs.values()]
    among_texts = any(isinstance(item.value, str) for item in items)
    if not among_texts and not mostly(keys, lambda key: " " in key):
        return items
    return [Node(item.line, ": ".join(pairs[at])) if at in pairs else item for at, item in enumerate(items)]


def _lone_pair(node: Node) -> tuple[str, str] | None:
    if not isinstance(node.value, dict) or len(node.value) != 1:
        return None
    ((key, child),) = node.value.items()
    return (key, child.value) if isinstance(child.value, str) and not heading_of(key) else None
