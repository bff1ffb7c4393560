"""Markdown: list items and table rows are cards, and titles, prose, credits and links are not."""

import re
from collections.abc import Iterator

from decks.format.cards import Entry
from decks.format.vocabulary import kind_of
from decks.importing.readers.markdown_blocks import Block, Document, parse_markdown
from decks.importing.readers.plain_list import read_list
from decks.importing.reading import Reading, UnclearColumnError
from decks.importing.tables.their_table import read_table
from decks.importing.text.dilemmas import whole_dilemma
from decks.importing.text.headings import is_about_a_program, is_about_the_list, is_contents, role_of
from decks.importing.text.line_cards import line_entry
from decks.importing.text.line_patterns import QUESTION_KINDS, asks, is_question, mostly, what_junk
from decks.importing.text.markers import without_markers, without_quotes
from decks.source.problems import quoted
from engine.cards import CHOICE_COUNTS, Kind

_OUR_SIGNS = re.compile(r"\{left\}|\{right\}|^[^|]+(?:\|[^|]+){3}")
_NAME_AND_ABOUT = re.compile(r"\*\*([^*]+?)(?::\*\*|\*\* ?[:,]|\*\* [-–—]) +(\S.*)", re.DOTALL)


def read_markdown(text: str, reading: Reading) -> Iterator[Entry]:
    document = parse_markdown(text, reading)
    entries = _table_entries(document, reading)
    items = [item for item in document.items if _is_wanted(item, reading)]
    if items:
        _check_is_a_list(items, document, reading)
        entries += _item_entries(items, reading.needs_kind(), reading)
    asked = [title for title in document.titles if is_question(title.text) and _is_in_reach(title, reading)]
    titles_are_cards = not entries and len(asked) > 1 and 2 * len(asked) >= len(document.titles)
    card_lines = {title.line for title in asked if titles_are_cards}
    for title in document.titles:
        if title.line not in card_lines:
            reading.leave_out(title.line, "title", "the title", title.text)
    prose = [paragraph for paragraph in document.paragraphs if _is_wanted(paragraph, reading)]
    lines = _lines(prose, document)
    if titles_are_cards:
        entries += _entries(asked, reading.needs_kind(), reading)
    elif _is_a_list(lines, len(entries), reading):
        by_number = {line.line: line.text for line in lines if not line.is_link}
        entries += read_list([by_number.get(n, "") for n in range(1, lines[-1].line + 1)], False, reading)
        prose = [line for line in lines if line.is_link]
    for paragraph in prose:
        reading.leave_out(paragraph.line, "not_a_card", "the text", paragraph.text or paragraph.source)
    return iter(sorted(entries, key=lambda entry: entry.where.line))


def _is_in_reach(block: Block, reading: Reading) -> bool:
    """Whether it is in a section that was asked for, or else in one that may hold cards."""
    if reading.columns:
        return reading.asks_for(*block.sections)
    # A list may follow its table of contents with no title in between.
    asides = (section for section in block.sections if not (is_contents(section) and is_question(block.text)))
    return not any(map(is_about_the_list, asides))


def _is_wanted(block: Block, reading: Reading) -> bool:
    if _is_in_reach(block, reading):
        return True
    place = f"in the section {quoted(block.sections[-1])}" if block.sections else "at the top"
    fix = "" if reading.columns else "; --column can choose it"
    reading.note(block.line, "not_a_card", block.text, f"left out {quoted(block.text)}, {place}{fix}")
    return False


def _table_entries(document: Document, reading: Reading) -> list[Entry]:
    entries: list[Entry] = []
    unclear: list[UnclearColumnError] = []
    for sections, (header, *rows) in document.tables:
        first_row = Block(header[0], "", sections, " ".join(rows[0][1]) if rows else "")
        try:
            if _is_in_reach(first_row, reading) or reading.asks_for(*header[1]):
                entries += read_table(header, rows, reading)
                continue
        except UnclearColumnError as error:
            unclear.append(error)
        reading.leave_out(header[0], "not_a_card", "the table", ", ".join(header[1]))
    if unclear and not entries and all(item.is_link for item in document.items):
        raise unclear[0]
    return entries


def _check_is_a_list(items: list[Block], document: Document, reading: Reading) -> None:
    """Any README has bullets. Those of a page of prose are cards only if they look it, or are asked for."""
    texts = [
        block.text for item in items for block in (item, *item.children) if block.text and not block.is_link
    ]
    if reading.columns or not texts:
        return
    is_manual = document.has_code or any(is_about_a_program(title.text) for title in document.titles)
    is_bare = len(document.paragraphs) < 2 and not is_manual
    # A long list under a few words is what the page is about, whatever it looks like.
    is_long = len(texts) >= 5 * max(len(document.paragraphs), 4 if is_manual else 0)
    if is_bare or is_long or _look_like_cards(items, texts, reading.kind, is_manual):
        return
    sections = list(dict.fromkeys(quoted(item.sections[-1]) for item in items if item.sections))
    fix = f"choose a section with --column and one of: {', '.join(sections[:8])}"
    fault = f"is Markdown whose lists don't look like {reading.needs_kind()} cards"
    raise UnclearColumnError(
        items[0].line, f"{fault}; if they are, {fix if sections else 'copy them to a plain list'}"
    )


def _look_like_cards(items: list[Block], texts: list[str], kind: Kind | None, is_manual: bool) -> bool:
    """A program's features pass for names or phrases, so in its manual those need more of a sign."""
    if kind in ("melo", "duo"):
        return mostly(texts, is_question, 0.2) or mostly(texts, asks, 0.4)
    names = [re.split(r"[:(,–—]| - ", text)[0].split() for text in texts]
    if not is_manual:
        return kind != "characters" or mostly(names, lambda words: len(words) <= 6)
    title_words = {word for item in items for section in item.sections for word in section.split()}
    if any(kind_of(word) or role_of(word) in ("question", "name") for word in title_words):
        return True
    if kind == "characters":
        return mostly(names, lambda words: 1 < len(words) < 5 and words[-1].istitle(), 0.5)
    return kind == "ego"


def _item_entries(items: list[Block], kind: Kind, reading: Reading) -> list[Entry]:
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


def _cards(items: list[Block], kind: Kind, reading: Reading) -> Iterator[Block]:
    among_questions = mostly(items, lambda item: is_question(item.text), 0.5)
    has_categories = any(len(item.children) > 1 for item in items) and not among_questions
    for item in items:
        inside = item.children
        # A name may well link to its page in an encyclopedia.
        is_name = kind == "characters" and "/wiki/" in item.source and not what_junk(item.text)
        if (item.is_link and not is_name) or not item.text:
            if item.source:
                reading.leave_out(
                    item.line, "not_a_card", "the link" if item.is_link else "the item", item.source
                )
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
    return (
        has_categories
        or item.text.endswith(":")
        or mostly(item.children, lambda child: asks(child.text), 0.5)
    )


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


def _is_a_list(lines: list[Block], other_cards: int, reading: Reading) -> bool:
    """Whether the lines outside any list are a plain list themselves, and not prose."""
    texts = [line.text for line in lines if line.text and not line.is_link]
    if mostly(texts, lambda text: text.endswith(("?", "？")) or _OUR_SIGNS.search(text), 0.6):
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
