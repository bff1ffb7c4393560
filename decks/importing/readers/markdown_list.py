"""Markdown: list items and table rows are cards, and titles, prose, credits and links are not."""

import re
from collections.abc import Iterator

from decks.format.cards import Entry
from decks.importing.readers.list_choice import NamedList, choose_lists
from decks.importing.readers.markdown_blocks import Block, Document, parse_markdown
from decks.importing.readers.plain_list import read_list
from decks.importing.reading import Reading, UnclearError
from decks.importing.tables.their_table import read_table
from decks.importing.text.dilemmas import whole_dilemma
from decks.importing.text.headings import is_about_a_program, is_about_the_list, is_contents
from decks.importing.text.line_cards import line_entry
from decks.importing.text.line_patterns import asks, is_question, mostly, what_junk
from decks.importing.text.markers import without_markers, without_quotes
from engine.cards import CHOICE_COUNTS, Kind

_OUR_SIGNS = re.compile(r"\{left\}|\{right\}|^[^|]+(?:\|[^|]+){3}")
_NAME_AND_ABOUT = re.compile(r"\*\*([^*]+?)(?::\*\*|\*\* ?[:,]|\*\* [-–—]) +(\S.*)", re.DOTALL)


def read_markdown(text: str, reading: Reading) -> Iterator[Entry]:
    document = parse_markdown(text, reading)
    wanted = _chosen_sections(document, reading)
    items = [item for item in document.items if item.sections in wanted and not _is_in_contents(item)]
    tables = [rows for sections, rows in document.tables if sections in wanted]
    entries: list[Entry] = []
    if tables and reading.columns:
        tables, items = [rows for rows in tables if reading.asks_for(*rows[0][1])] or tables, []
    if items:
        entries += _entries(list(_cards(items, reading.needs_kind(), reading)), reading.needs_kind(), reading)
    has_items = bool(entries)
    for header, *rows in tables:
        try:
            entries += read_table(header, rows, reading)
        except UnclearError:
            if not has_items:
                raise
            reading.leave_out(header[0], "not_a_card", "the table", ", ".join(header[1]))
    asked = [title for title in document.titles if is_question(title.text) and title.sections in wanted]
    titles_are_cards = not entries and len(asked) > 1 and 2 * len(asked) >= len(document.titles)
    card_lines = {title.line for title in asked if titles_are_cards}
    for title in document.titles:
        if title.line not in card_lines:
            reading.leave_out(title.line, "title", "the title", title.text)
    prose = document.paragraphs
    lines = _lines([paragraph for paragraph in prose if paragraph.sections in wanted], document)
    if titles_are_cards:
        entries += _entries(asked, reading.needs_kind(), reading)
    elif _is_a_list(lines, len(entries)):
        by_number = {line.line: line.text for line in lines if not line.is_link}
        entries += read_list([by_number.get(n, "") for n in range(1, lines[-1].line + 1)], False, reading)
        prose = [block for block in (*lines, *prose) if block.is_link or block.sections not in wanted]
    for paragraph in prose:
        reading.leave_out(paragraph.line, "not_a_card", "the text", paragraph.text or paragraph.source)
    return iter(sorted(entries, key=lambda entry: entry.where.line))


def _chosen_sections(document: Document, reading: Reading) -> set[tuple[str, ...]]:
    sections: dict[tuple[str, ...], NamedList] = {}

    def section(path: tuple[str, ...], line: int) -> NamedList:
        aside = any(is_about_the_list(title) and not is_contents(title) for title in path)
        return sections.setdefault(path, NamedList(path, line, aside))

    for item in document.items:
        texts = [] if _is_in_contents(item) else _texts(item)
        section(item.sections, item.line).rows += ([text] for text in texts)
    for path, ((line, headings), *rows) in document.tables:
        found = section(path, line)
        found.rows += (cells for _, cells in rows)
        found.headings += headings
    for block in (*document.paragraphs, *document.titles):
        section(block.sections, block.line)
    # Any README has bullets, but a long list under a few words is what the page is about.
    is_manual = document.has_code or any(is_about_a_program(title.text) for title in document.titles)
    prose = max(len(document.paragraphs), 4 * is_manual)
    count = sum(len(found.rows) for found in sections.values() if not found.aside)
    in_doubt = prose > 1 and count < 5 * prose
    return {found.path for found in choose_lists(list(sections.values()), reading, "section", in_doubt)}


def _texts(item: Block) -> list[str]:
    """Roughly the cards that an item gives: itself, or those inside if it is a category."""
    if item.children and not asks(item.text):
        return [text for child in item.children for text in _texts(child)]
    return [item.text] if item.text and (not item.is_link or "/wiki/" in item.source) else []


def _is_in_contents(item: Block) -> bool:
    """A list of questions may follow its table of contents with no title in between."""
    return any(map(is_contents, item.sections)) and not is_question(item.text)


def _cards(items: list[Block], kind: Kind, reading: Reading) -> Iterator[Block]:
    among_questions = mostly(items, lambda item: is_question(item.text), 0.5)
    has_categories = any(len(item.children) > 1 for item in items) and not among_questions
    for item in items:
        inside = item.children
        # A name may well link to its page in an encyclopedia.
        is_name = kind == "characters" and "/wiki/" in item.source and not what_junk(item.text)
        if (item.is_link and not is_name) or not item.text:
            if item.source:
                reading.leave_out(item.line, "not_a_card", "the item", item.source)
        elif kind != "ego" and (dilemma := whole_dilemma(item.text, [child.text for child in inside])):
            yield Block(item.line, dilemma, item.sections, dilemma)
            continue
        elif _is_category(item, kind, has_categories):
            reading.leave_out(item.line, "title", what_junk(item.text) or "the title", item.text)
        else:
            yield item
            # A follow-up is a question too, but an answer is not. An EGO question keeps its own.
            details = [] if kind == "ego" else item.children
            inside = [child for child in details if is_question(child.text)]
            for child in details:
                if not is_question(child.text):
                    reading.leave_out(child.line, "not_a_card", "the detail", child.text)
        yield from _cards(inside, kind, reading)


def _is_category(item: Block, kind: Kind, has_categories: bool) -> bool:
    """An item with a list inside is either a category above its cards, or a card above its details."""
    if not item.children or is_question(item.text):
        return False
    if kind == "ego":
        return any(child.children or "|" in child.text for child in item.children)
    holds_questions = mostly(item.children, lambda child: asks(child.text), 0.5)
    return has_categories or holds_questions or item.text.endswith(":")


def _entries(cards: list[Block], kind: Kind, reading: Reading) -> Iterator[Entry]:
    texts = without_quotes(without_markers([card.text for card in cards]), are_sayings=kind == "phrases")
    for card, text in zip(cards, texts, strict=True):
        where = reading.report.row(card.line)
        described = _NAME_AND_ABOUT.fullmatch(card.source) if kind == "characters" else None
        if described and not what_junk(text):
            name, about = (Document().block(card.line, part, ()).text for part in described.groups())
            yield Entry(kind, {"text": name, "about": about}, where)
        elif kind != "ego" or not card.children:
            yield from line_entry(kind, card.line, text, reading)
        elif len(card.children) in CHOICE_COUNTS:
            choices = without_markers([child.text for child in card.children])
            yield Entry(kind, {"text": text, "choices": choices}, where)
        else:
            reading.leave_out_for_its_choices(card.line, text)


def _lines(paragraphs: list[Block], document: Document) -> list[Block]:
    return [
        document.block(paragraph.line + offset, line.removesuffix("\\"), paragraph.sections)
        for paragraph in paragraphs
        for offset, line in enumerate(paragraph.source.split("\n"))
    ]


def _is_a_list(lines: list[Block], other_cards: int) -> bool:
    """Whether the lines outside any list are a plain list themselves, and not prose."""
    texts = [line.text for line in lines if line.text and not line.is_link]
    if mostly(texts, lambda text: text.endswith(("?", "？")) or _OUR_SIGNS.search(text), 0.6):
        return len(texts) > 2 * other_cards
    if other_cards or not texts or any(len(text) > 150 for text in texts):
        return False
    wrapped = 0.15 * len(texts) <= sum(text[0].islower() for text in texts) < len(texts)
    sentences = mostly(texts, lambda text: text.endswith((".", ":", "!")), 0.3)
    is_long = len(texts) > max(4, 3 * len({line.sections for line in lines}))
    return not wrapped and (is_long or not sentences)
