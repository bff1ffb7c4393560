"""Cards from the lists and objects that JSON and YAML are made of."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from decks.format.cards import Entry
from decks.format.vocabulary import kind_of, plain
from decks.importing.readers.list_choice import NamedList, choose_lists
from decks.importing.reading import Reading
from decks.importing.tables.rows import Row
from decks.importing.tables.their_table import read_table
from decks.importing.text.cleanup import without_markup
from decks.importing.text.headings import heading_of, is_language, names_cards, role_of
from decks.importing.text.line_cards import line_entry
from decks.importing.text.line_patterns import asks, is_question, mostly
from decks.importing.text.markers import without_markers
from decks.source.limits import MAX_COLUMNS, TOO_MANY_COLUMNS
from decks.source.problems import quoted
from engine.cards import Kind

_Records = list[tuple[int, dict[str, str]]]


class Node(NamedTuple):
    """A text, a list or an object. `is_text` is false for JSON's numbers, true and false."""

    line: int
    value: "str | list[Node] | dict[str, Node]"
    is_text: bool = True


def add_child(children: dict[str, Node], key: str, child: Node) -> None:
    """A key that is given twice keeps both its values, the second under a numbered key."""
    children[key if key not in children else f"{key} ({len(children)})"] = child


@dataclass(slots=True, eq=False)
class _List(NamedList):
    """What was found under one path of keys: texts, objects, or lists that are a table's rows."""

    texts: list[Node] = field(default_factory=list)
    records: _Records = field(default_factory=list)
    table: list[Row] = field(default_factory=list)


def read_tree(documents: list[Node], reading: Reading) -> Iterator[Entry]:
    walk = _Walk(reading)
    is_one = len(documents) == 1 and not _is_lone_card(documents[0])
    walk.container(documents[0] if is_one else Node(1, documents), ())
    for found in walk.lists.values():
        rows = [[str(node.value)] for node in found.texts] + [cells for _, cells in found.table]
        found.rows = list(filter(None, rows + [list(record.values()) for _, record in found.records]))
        found.headings = list({name for _, record in found.records for name in record})
        found.aside = _is_aside(found)
    records: dict[Kind | None, _Records] = {}
    entries: list[Entry] = []
    filled: list[NamedList] = [found for found in walk.lists.values() if found.rows]
    for chosen, kind in choose_lists(filled, reading, "list").items():
        found = walk.lists[chosen.path]
        records.setdefault(kind, []).extend(found.records)
        entries += _text_entries(found, kind, reading)
        entries += read_table((found.line, []), found.table, reading, kind)
    for kind, of_kind in records.items():
        entries += _record_entries(of_kind, kind, reading)
    return iter(sorted(entries, key=lambda entry: entry.where.line))


class _Walk:
    """Goes down through the categories, and gathers every list that could hold cards."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.lists: dict[tuple[str, ...], _List] = {}

    def container(self, node: Node, path: tuple[str, ...]) -> None:
        found = self.lists.setdefault(path, _List(path, node.line))
        if isinstance(node.value, list):
            self._items(node.value, path, found)
        elif isinstance(node.value, dict):
            self._keys(node.value, path, found)

    def _items(self, items: list[Node], path: tuple[str, ...], found: _List) -> None:
        for item in items:
            if isinstance(item.value, str):
                found.texts.append(item)
            elif isinstance(item.value, list):
                cells = [cell.value for cell in item.value if isinstance(cell.value, str)]
                if len(cells) < len(item.value) or len(cells) < 2 or all(map(asks, cells)):
                    self.container(item, path)
                else:
                    found.table.append((item.line, cells))
            elif self._is_record(item.value):
                found.records.append((item.line, _fields(item.value)))
            else:
                # A category's name can be asked for, as its key could.
                names = (child.value for key, child in item.value.items() if _names_a_category(key))
                name = next((name for name in names if isinstance(name, str)), None)
                self.container(item, (*path, name) if name else path)

    def _keys(self, children: dict[str, Node], path: tuple[str, ...], found: _List) -> None:
        only_texts = all(isinstance(child.value, str) for child in children.values())
        by_name = self.reading.kind == "characters" and _is_keyed_by_name(children)
        # Keys such as "q12" are ids, and any others may be the cards themselves.
        by_id = mostly(children, lambda key: any(map(str.isdigit, key)) and " " not in key, 0.5)
        # Objects side by side that share keys are all cards or all categories, though some lack a key or two.
        objects = {key: child.value for key, child in children.items() if isinstance(child.value, dict)}
        cards = {key for key, value in objects.items() if by_name or self._is_keyed_record(key, value)}
        card_keys = {name for key in cards for name in objects[key]}
        for key, child in children.items():
            keyed = {} if by_id else {"key": key}
            if isinstance(child.value, str):
                if only_texts and role_of(key) not in ("aside", "about", "title"):
                    found.records.append((child.line, {**keyed, "value": child.value}))
                elif child.value:
                    self.reading.note(child.line, "column", key, f"left out the key {quoted(key)}")
            elif key in cards or (objects.get(key) and card_keys.issuperset(objects[key])):
                found.records.append((child.line, keyed | _fields(objects[key])))
            else:
                self.container(child, (*path, key))

    def _is_keyed_record(self, key: str, children: dict[str, Node]) -> bool:
        if role_of(key) == "aside" or is_language(key) or not self._is_record(children):
            return False
        has_cards_by_id = names_cards(key) or any(name[-1:].isdigit() for name in children)
        return any(map(heading_of, children)) or self.reading.asks_for(*children) or not has_cards_by_id

    def _is_record(self, children: dict[str, Node]) -> bool:
        """Whether an object is one card, and not a category with cards inside."""
        nested = {key: child.value for key, child in children.items() if not _is_field(key, child)}
        fields = [key for key in children if key not in nested]
        if not nested or self.reading.asks_for(*fields) or "question" in map(role_of, fields):
            return True
        if any(names_cards(key) or kind_of(key) for key in nested):
            return False
        if any(role_of(key) == "text" for key in fields):
            return True
        if self.reading.kind == "characters":
            has_name = any(role_of(key) == "name" for key in fields)
            return has_name or not all(map(heading_of, fields))
        return any(is_question(str(children[key].value)) for key in fields if role_of(key) != "about")


def _is_field(key: str, node: Node) -> bool:
    """A text, one in several languages or parts, or a card's own list such as its tags."""
    if isinstance(node.value, dict) and not _is_one_choice(key):
        if not all(isinstance(part.value, str) for part in node.value.values()):
            return False
        has_parts = names_cards(key) and any(part in node.value for part in ("text", "first", "full"))
        return has_parts or all(map(is_language, node.value))
    return isinstance(node.value, str) or role_of(key) in ("aside", "choice")


def _is_one_choice(key: str) -> bool:
    """As "optionOne" is, and not "options"."""
    heading = heading_of(key)
    return len(key) > 1 and heading is not None and bool(heading.number)


def _is_keyed_by_name(children: dict[str, Node]) -> bool:
    """Whether these are characters that each have a few details, and not categories full of characters."""
    objects = [child.value for child in children.values() if isinstance(child.value, dict)]
    if len(objects) < len(children) or not mostly(children, lambda key: key[:1].isupper()):
        return False
    lists = [(key, node.value) for one in objects for key, node in one.items() if type(node.value) is list]
    items = [item.value for _, value in lists for item in value]
    are_names = mostly(items, lambda item: not isinstance(item, str) or item[:1].isupper(), 0.8)
    return not any(names_cards(key) for key, _ in lists) and not (are_names and len(items) > 4 * len(lists))


def _is_lone_card(node: Node) -> bool:
    children = node.value if isinstance(node.value, dict) else {}
    is_flat = all(_is_field(key, child) for key, child in children.items())
    return is_flat and any(role_of(key) in ("question", "text") and not is_language(key) for key in children)


def _names_a_category(key: str) -> bool:
    return role_of(key) in ("name", "title") or plain(key) in ("category", "theme", "group", "section")


def _fields(children: dict[str, Node], prefix: str = "") -> dict[str, str]:
    """An object as a row of a table."""
    fields: dict[str, str] = {}
    for key, (_, value, _) in children.items():
        name = f"{prefix} {key}".strip()
        if isinstance(value, str):
            fields[name] = value
        elif isinstance(value, dict) and _is_one_choice(key):
            fields |= _choice(children[key], name)
        elif role_of(key) == "choice" and not (isinstance(value, dict) and all(map(is_language, value))):
            for number, choice in enumerate(value.values() if isinstance(value, dict) else value, 1):
                fields |= _choice(choice, f"choice {number}")
        elif isinstance(value, dict):
            fields |= _fields(value, name)
        else:
            # Only tags are read from a list. Any other is kept as a column, so that it gets its note.
            tags = ", ".join(item.value for item in value if isinstance(item.value, str))
            fields[name] = tags if plain(key) == "tags" else "..." * bool(value)
    return fields


def _choice(node: Node, name: str) -> dict[str, str]:
    if isinstance(node.value, dict) and not all(map(is_language, node.value)):
        texts = (child for key, child in node.value.items() if role_of(key) in ("text", "title", "choice"))
        node = next(texts, Node(node.line, ""))
    if isinstance(node.value, dict):
        return _fields(node.value, name)
    return {name: node.value} if isinstance(node.value, str) else {}


def _is_aside(found: _List) -> bool:
    """A list of tags or authors, say. Lists of cards may well lie deeper under "categories"."""
    role = role_of(found.path[-1]) if found.path and len(found.path[-1]) > 1 else None
    if role == "aside" or (role == "choice" and found.texts):
        return not found.has_questions(0.7)
    return any(plain(key) in ("meta", "metadata") for key in found.path)


def _text_entries(found: _List, kind: Kind | None, reading: Reading) -> Iterator[Entry]:
    texts = without_markers([str(node.value).strip() for node in found.texts])
    for node, text in zip(found.texts, texts, strict=True):
        if node.is_text:
            yield from line_entry(kind or reading.needs_kind(), node.line, without_markup(text), reading)
        else:
            reading.leave_out(node.line, "not_a_card", "the value", text)


def _record_entries(records: _Records, kind: Kind | None, reading: Reading) -> Iterator[Entry]:
    names = list(dict.fromkeys(name for _, record in records for name in record))
    if len(names) > MAX_COLUMNS:
        raise reading.report.fatal(records[0][0], TOO_MANY_COLUMNS, "too_large")
    rows = [(line, [record.get(name, "") for name in names]) for line, record in records]
    return read_table((records[0][0] if records else 1, names), rows, reading, kind)
