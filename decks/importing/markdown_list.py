"""Markdown: list items and table rows are cards, and titles, prose, credits and links are not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token

from decks.format.cards import Entry
from decks.importing.headings import is_about_the_list
from decks.importing.looks import FAR_TOO_LONG, QUESTION_KINDS, asks, is_question, mostly, what_junk
from decks.importing.markers import without_markers, without_quotes
from decks.importing.plain_list import line_entry, read_list
from decks.importing.reading import Reading, UnclearColumnError
from decks.importing.rows import Row
from decks.importing.table import read_table
from decks.limits import MAX_LINES, MAX_MARKDOWN_MEGABYTES, MAX_NESTING, TOO_DEEP, TOO_MANY_LINES
from decks.problems import quoted
from engine.cards import CHOICE_COUNTS, Kind

# A list inside a list is two levels to the parser, which drops whatever lies past its own limit.
_MAX_LEVEL = 2 * MAX_NESTING + 1
_BLOCKS = MarkdownIt("commonmark", {"maxNesting": _MAX_LEVEL + 4}).enable("table").disable("inline")
_SPANS = MarkdownIt("commonmark").enable("strikethrough")
_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:)(?:.*\n){1,100}?(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_TAG = re.compile(r"(?i)</?(?:a|b|i|u|p|br|em|img|kbd|span|strong|su[bp]|small|font|details|summary)\b|<!--")
_NAME_AND_ABOUT = re.compile(r"\*\*([^*]+?)(?::\*\*|\*\* ?[:,]|\*\* [-–—]) +(\S.*)", re.DOTALL)
# The parser slows down on brackets, and no card has this many.
_MAX_BRACKETS = 12


@dataclass(slots=True)
class _Block:
    """`sections` are the titles above it. `is_link` means that it starts with one and asks nothing else."""

    line: int
    source: str
    sections: tuple[str, ...]
    text: str = ""
    is_link: bool = False
    children: list["_Block"] = field(default_factory=list)


@dataclass(slots=True)
class _Document:
    references: dict[str, object] = field(default_factory=dict)
    titles: list[_Block] = field(default_factory=list)
    paragraphs: list[_Block] = field(default_factory=list)
    items: list[_Block] = field(default_factory=list)
    tables: list[tuple[tuple[str, ...], list[Row]]] = field(default_factory=list)

    def block(self, line: int, source: str, sections: tuple[str, ...]) -> _Block:
        if len(source) > FAR_TOO_LONG or source.count("[") > _MAX_BRACKETS:
            return _Block(line, source, sections, source, is_link=len(source) <= FAR_TOO_LONG)
        spans = _SPANS.parseInline(source, self.references)[0].children or []
        text, unlinked = _text(spans, keep_links=True), _text(spans, keep_links=False)
        first = next((span for span in spans if span.type == "link_open" or span.content.strip()), None)
        is_link = (
            text != unlinked and not is_question(unlinked) and first is not None and first.type == "link_open"
        )
        return _Block(line, source, sections, text, is_link or (text != unlinked and unlinked.endswith(":")))


def read_markdown(text: str, reading: Reading) -> Iterator[Entry]:
    document = _parse(text, reading)
    entries = _table_entries(document, reading)
    items = [item for item in document.items if _is_wanted(item, reading)]
    if items:
        entries += _item_entries(items, reading.needs_kind(), reading)
    asked = [title for title in document.titles if is_question(title.text)]
    titles_are_cards = not entries and mostly(document.titles, lambda title: is_question(title.text), 0.5)
    for title in document.titles:
        if not (titles_are_cards and is_question(title.text)):
            reading.leave_out(title.line, "title", "the title", title.text)
    prose = [paragraph for paragraph in document.paragraphs if _is_wanted(paragraph, reading)]
    lines = _lines(prose, document)
    if titles_are_cards and len(asked) > 1:
        entries += _entries(asked, reading.needs_kind(), reading)
    elif _is_a_list(lines, len(entries), reading):
        by_number = {line.line: line.text for line in lines if not line.is_link}
        entries += read_list([by_number.get(n, "") for n in range(1, lines[-1].line + 1)], False, reading)
        prose = [line for line in lines if line.is_link]
    for paragraph in prose:
        reading.leave_out(paragraph.line, "not_a_card", "the text", paragraph.text or paragraph.source)
    return iter(sorted(entries, key=lambda entry: entry.where.line))


def _parse(text: str, reading: Reading) -> _Document:
    if len(text) > MAX_MARKDOWN_MEGABYTES * 1024 * 1024:
        raise reading.report.fatal(
            1, f"is Markdown larger than the limit of {MAX_MARKDOWN_MEGABYTES} MB; split it"
        )
    if text.count("\n") > MAX_LINES:
        raise reading.report.fatal(1, TOO_MANY_LINES)
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
    document = _Document()
    tokens = _BLOCKS.parse(text, document.references)
    titles: dict[str, str] = {}
    open_items: list[_Block] = []
    line = 1
    for before, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
        line = token.map[0] + 1 if token.map else line
        sections = tuple(titles.values())
        if token.level > _MAX_LEVEL:
            raise reading.report.fatal(line, TOO_DEEP)
        if token.type == "list_item_open":
            item = _Block(line, "", sections)
            (open_items[-1].children if open_items else document.items).append(item)
            open_items.append(item)
        elif token.type == "list_item_close":
            open_items.pop()
        elif token.type == "table_open":
            document.tables.append((sections, []))
        elif token.type == "tr_open":
            document.tables[-1][1].append((line, []))
        elif token.type in ("fence", "code_block", "html_block"):
            reading.leave_out(line, "not_a_card", "the code", token.content)
        elif token.type == "inline":
            block = document.block(line, token.content, sections)
            if before.type in ("th_open", "td_open"):
                document.tables[-1][1][-1][1].append(block.text)
            elif open_items and not open_items[-1].source:
                item = open_items[-1]
                item.source, item.text, item.is_link = block.source, block.text, block.is_link
            elif before.type == "heading_open":
                titles = {tag: title for tag, title in titles.items() if tag < before.tag} | {
                    before.tag: block.text
                }
                document.titles.append(block)
            else:
                document.paragraphs.append(block)
    return document


def _text(spans: list[Token], keep_links: bool) -> str:
    parts: list[str] = []
    hidden = 0
    for span in spans:
        if span.type in ("s_open", "s_close") or (span.type.startswith("link_") and not keep_links):
            hidden += span.nesting
        elif hidden or span.type == "image":
            continue
        elif span.type.endswith("break") or span.content.lower().startswith("<br"):
            parts.append(" ")
        elif span.type != "html_inline" or not _TAG.match(span.content):
            parts.append(span.content)
    return "".join(parts).strip()


def _in_wanted_section(sections: tuple[str, ...], reading: Reading) -> bool:
    return reading.asks_for(*sections) if reading.columns else not any(map(is_about_the_list, sections))


def _is_wanted(block: _Block, reading: Reading) -> bool:
    if wanted := _in_wanted_section(block.sections, reading):
        return wanted
    section = quoted(block.sections[-1]) if block.sections else "at the top"
    reading.note(
        block.line, "not_a_card", block.text, f"left out {quoted(block.text)}, in the section {section}"
    )
    return False


def _table_entries(document: _Document, reading: Reading) -> list[Entry]:
    entries: list[Entry] = []
    unclear: list[UnclearColumnError] = []
    for sections, (header, *rows) in document.tables:
        try:
            if _in_wanted_section(sections, reading) or reading.asks_for(*header[1]):
                entries += read_table(header, rows, reading)
                continue
        except UnclearColumnError as error:
            unclear.append(error)
        reading.leave_out(header[0], "not_a_card", "the table", ", ".join(header[1]))
    if unclear and not entries and all(item.is_link for item in document.items):
        raise unclear[0]
    return entries


def _item_entries(items: list[_Block], kind: Kind, reading: Reading) -> list[Entry]:
    cards = list(_cards(items, kind, reading))
    if (
        kind in QUESTION_KINDS
        and not reading.columns
        and mostly(cards, lambda card: is_question(card.text), 0.5)
    ):
        # Among lists of questions, one that asks nothing is about something else.
        asking = {card.sections for card in cards if asks(card.text)}
        for card in cards:
            if card.sections not in asking:
                message = (
                    f"left out {quoted(card.text)}, in a section with no questions; --column can choose it"
                )
                reading.note(card.line, "not_a_card", card.text, message)
        cards = [card for card in cards if card.sections in asking]
    return list(_entries(cards, kind, reading))


def _cards(items: list[_Block], kind: Kind, reading: Reading) -> Iterator[_Block]:
    """An item with a list inside is either a category above its cards, or a card above its details."""
    has_categories = any(len(item.children) > 1 for item in items)
    for item in items:
        if item.is_link or not item.text:
            if item.source:
                reading.leave_out(
                    item.line, "not_a_card", "the link" if item.is_link else "the item", item.source
                )
        elif not item.children or is_question(item.text):
            yield item
        elif has_categories or item.text.endswith(":") or any(asks(child.text) for child in item.children):
            if kind == "ego" and not any(
                is_question(child.text) or "|" in child.text for child in item.children
            ):
                yield item
                continue
            reading.leave_out(item.line, "title", what_junk(item.text) or "the title", item.text)
            yield from _cards(item.children, kind, reading)
            continue
        else:
            yield item
        if item.is_link or not item.text:
            yield from _cards(item.children, kind, reading)
        elif kind != "ego":
            # A follow-up is a question too, but an answer is not.
            yield from _cards([child for child in item.children if is_question(child.text)], kind, reading)
            for child in item.children:
                if not is_question(child.text):
                    reading.leave_out(child.line, "not_a_card", "the detail", child.text)


def _entries(cards: list[_Block], kind: Kind, reading: Reading) -> Iterator[Entry]:
    texts = without_quotes(without_markers([card.text for card in cards]), are_sayings=kind == "phrases")
    for card, text in zip(cards, texts, strict=True):
        where = reading.report.row(card.line)
        described = _NAME_AND_ABOUT.fullmatch(card.source) if kind == "characters" else None
        if described and not what_junk(text):
            name, about = (_Document().block(card.line, part, ()).text for part in described.groups())
            yield Entry(kind, {"text": name, "about": about}, where)
        elif kind != "ego" or not card.children:
            yield from line_entry(kind, card.line, text, reading)
        elif len(card.children) in CHOICE_COUNTS:
            choices = without_markers([child.text for child in card.children])
            yield Entry(kind, {"text": text, "choices": choices}, where)
        else:
            reading.note(
                card.line, "choices", text, f"left out {quoted(text)}, which doesn't have 3 or 4 choices"
            )


def _lines(paragraphs: list[_Block], document: _Document) -> list[_Block]:
    return [
        document.block(paragraph.line + offset, line.removesuffix("\\"), paragraph.sections)
        for paragraph in paragraphs
        for offset, line in enumerate(paragraph.source.split("\n"))
    ]


def _is_a_list(lines: list[_Block], other_cards: int, reading: Reading) -> bool:
    """Whether the lines outside any list are a plain list themselves, and not prose."""
    texts = [line.text for line in lines if line.text and not line.is_link]
    if mostly(texts, lambda text: text.endswith(("?", "？")) or (asks(text) and "|" in text)):
        return len(texts) > 2 * other_cards
    if other_cards or not texts or any(len(text) > 150 for text in texts):
        return False
    wrapped = mostly(texts, lambda text: text[0].islower(), 0.15) and not all(
        text[0].islower() for text in texts
    )
    sentences = mostly(texts, lambda text: text.endswith((".", ":", "!")), 0.3)
    return not wrapped and (
        not sentences or (len(texts) > 4 and len(texts) > 3 * len({line.sections for line in lines}))
    )
