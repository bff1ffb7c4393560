"""A Markdown document as its titles, paragraphs, list items and tables, in plain text."""

import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token

from decks.importing.reading import Reading
from decks.importing.tables.rows import Row
from decks.importing.text.line_patterns import FAR_TOO_LONG, is_question
from decks.source import limits

# A list inside a list is two levels to the parser, which drops whatever lies past its own limit.
_MAX_LEVEL = 2 * limits.MAX_NESTING + 1
_BLOCKS = MarkdownIt("commonmark", {"maxNesting": _MAX_LEVEL + 4}).enable("table").disable("inline")
_SPANS = MarkdownIt("commonmark").enable("strikethrough")
_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:)(?:.*\n){1,100}?(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_TAG = re.compile(r"(?i)</?(?:a|b|i|u|p|br|em|img|kbd|span|strong|su[bp]|small|font|details|summary)\b|<!--")
_LINK = r"\[[^\[\]]*\]\([^()]*\)"
# A footnote's mark, or a link that trails after the card.
_CITATION = re.compile(rf"(?<=\S)\[\^\w+\]|(?<=\S) \({_LINK}\)$|(?<=\?) (?:[-–—] )?{_LINK}$")
_MARKUP = re.compile(r"[*_`~\[<&\\\n]")
_TABLE_RULE = re.compile(r"[\s>:|-]*+")
# The parser slows down on brackets, and no card has this many.
_MAX_BRACKETS = 12


@dataclass(slots=True)
class Block:
    """`sections` are the titles above it. `is_link` means that it starts with one and asks nothing else."""

    line: int
    source: str
    sections: tuple[str, ...]
    text: str = ""
    is_link: bool = False
    children: list["Block"] = field(default_factory=list)


@dataclass(slots=True)
class Document:
    references: dict[str, object] = field(default_factory=dict)
    titles: list[Block] = field(default_factory=list)
    paragraphs: list[Block] = field(default_factory=list)
    items: list[Block] = field(default_factory=list)
    tables: list[tuple[tuple[str, ...], list[Row]]] = field(default_factory=list)
    has_code: bool = False

    def block(self, line: int, source: str, sections: tuple[str, ...]) -> Block:
        if len(source) > FAR_TOO_LONG or source.count("[") > _MAX_BRACKETS:
            return Block(line, source, sections, source, is_link=len(source) <= FAR_TOO_LONG)
        if not _MARKUP.search(source):
            return Block(line, source, sections, source)
        spans = _SPANS.parseInline(_CITATION.sub("", source), self.references)[0].children or []
        text, unlinked = _text(spans, keep_links=True), _text(spans, keep_links=False)
        first = next((span for span in spans if span.type == "link_open" or span.content.strip()), None)
        is_link = first is not None and first.type == "link_open" and not is_question(unlinked)
        return Block(line, source, sections, text, text != unlinked and (is_link or unlinked.endswith(":")))


def parse_markdown(text: str, reading: Reading) -> Document:
    if len(text) > limits.MAX_MARKDOWN_MEGABYTES << 20 or text.count("\n") > limits.MAX_LINES:
        raise reading.report.fatal(1, limits.TOO_MUCH_MARKDOWN, "too_large")
    if _table_cells(text) > min(len(text) // 2 + 1000, limits.MAX_DATA_VALUES):
        message = "has a table that is too large, or whose rows are far shorter than its header; use CSV"
        raise reading.report.fatal(1, message, "too_large")
    # Pasted from a web page, a bullet is followed by a no-break space.
    text = text.replace("\u00a0", " ")
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
    document = Document()
    tokens = _BLOCKS.parse(text, document.references)
    titles: dict[str, str] = {}
    open_items: list[Block] = []
    line = 1
    for before, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
        line = token.map[0] + 1 if token.map else line
        sections = tuple(titles.values())
        if token.level > _MAX_LEVEL:
            raise reading.report.fatal(line, limits.TOO_DEEP)
        if token.type == "list_item_open":
            item = Block(line, "", sections)
            (open_items[-1].children if open_items else document.items).append(item)
            open_items.append(item)
        elif token.type == "list_item_close":
            open_items.pop()
        elif token.type == "table_open":
            document.tables.append((sections, []))
        elif token.type == "tr_open":
            document.tables[-1][1].append((line, []))
        elif token.type in ("fence", "code_block", "html_block"):
            document.has_code |= token.type == "fence"
            reading.leave_out(line, "not_a_card", "the code", token.content)
        elif token.type == "inline":
            block = document.block(line, token.content, sections)
            if before.type in ("th_open", "td_open"):
                document.tables[-1][1][-1][1].append(block.text)
            elif open_items and not open_items[-1].source:
                item = open_items[-1]
                item.source, item.text, item.is_link = block.source, block.text, block.is_link
            elif before.type == "heading_open":
                titles = {tag: title for tag, title in titles.items() if tag < before.tag}
                block.sections = tuple(titles.values())
                titles[before.tag] = block.text
                document.titles.append(block)
            else:
                document.paragraphs.append(block)
    return document


def _table_cells(text: str) -> int:
    """At most how many there are, once the parser has filled out each row to its header's width."""
    blocks = (block.split("\n") for block in re.split(r"\n[ \t]*\n", text))
    rules = ((filter(_TABLE_RULE.fullmatch, lines), len(lines)) for lines in blocks)
    return sum(height * max((rule.count("|") for rule in found), default=0) for found, height in rules)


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
