"""Cards of one kind from a list with no header, one on each line."""

import re
from collections.abc import Iterator, Sequence

from decks.format.cards import Entry
from decks.format.vocabulary import kind_of, plain
from decks.importing.reading import Reading
from decks.importing.tables.rows import BAD_QUOTES, QUOTED_CELL
from decks.importing.text.cleanup import without_markup
from decks.importing.text.line_cards import line_entry
from decks.importing.text.line_patterns import FAR_TOO_LONG, SENTENCE_ENDS
from decks.importing.text.markers import without_markers, without_quotes
from decks.importing.text.titles import Line, without_titles

ADD_HEADER = 'add a header row that names each column, with "text" above the cards'

_HEADING = re.compile(r"#+\s|//|\[[^\[\]]+\]$|([-=*~_])\1+ .+ \1{2,}$|={2,}[^=].*==$")
_UNDERLINE = re.compile(r"={3,}|-{3,}|~{3,}")
_FIRST_CELL = re.compile(r'"?([^",;\t]{1,20})"?[,;\t]')
_NARROWEST_PAGE = 40
_MAX_CELL_LINES = 6


def read_list(lines: Sequence[str], from_sheet: bool, reading: Reading) -> Iterator[Entry]:
    """A list `from_sheet` is one saved column, so it may have quotes and empty cells at either end."""
    kind = reading.needs_kind()
    found = list(_filled(lines, from_sheet, reading))
    for line, text in zip(found, without_markers([line.text for line in found]), strict=True):
        line.marked, line.text = text != line.text, text
    cards = without_titles(_unwrapped(found), kind, reading)
    texts = without_quotes([line.text for line in cards], are_sayings=kind == "phrases")
    for line, text in zip(cards, texts, strict=True):
        if starts_with_a_kind(text) or (kind != "ego" and "\t" in text):
            reading.report.add(line.number, f"has several columns; keep only the text, or {ADD_HEADER}")
        else:
            yield from line_entry(kind, line.number, without_markup(text), reading)


def starts_with_a_kind(item: str) -> bool:
    first = _FIRST_CELL.match(item)
    return bool(first and kind_of(first[1]))


def _filled(lines: Sequence[str], from_sheet: bool, reading: Reading) -> Iterator[Line]:
    padding = " \t\u00a0,;" if from_sheet else " \t\u00a0"
    texts = [line.strip().strip(padding) for line in lines]
    if from_sheet or reading.pasted:
        _join_cells(texts)
    after_gap = True
    for number, (text, following) in enumerate(zip(texts, [*texts[1:], ""], strict=True), 1):
        if cell := QUOTED_CELL.fullmatch(text):
            text = cell[1].replace('""', '"').strip() if from_sheet or '""' in cell[1] else text
        elif from_sheet and text.startswith('"') and text.count('"') % 2:
            reading.report.add(number, f"this line {BAD_QUOTES}, with each card on one line")
        if not plain(text) or _UNDERLINE.fullmatch(text):
            after_gap = True
        elif _HEADING.match(text):
            reading.leave_out(number, "title", "the title", text)
            after_gap = False
        else:
            yield Line(number, text, after_gap, bool(_UNDERLINE.fullmatch(following)))
            after_gap = False


def _join_cells(texts: list[str]) -> None:
    """A spreadsheet puts quotes round a cell of several lines. Each moves up to its first line."""
    for start, text in enumerate(texts):
        if text.startswith('"') and text.count('"') % 2:
            for end in range(start + 2, min(start + _MAX_CELL_LINES, len(texts)) + 1):
                if cell := QUOTED_CELL.fullmatch(" ".join(texts[start:end])):
                    texts[start:end] = [cell[1].replace('""', '"'), *[""] * (end - start - 1)]
                    break


def _unwrapped(lines: list[Line]) -> list[Line]:
    """In a list with markers, a line without one may carry on from the line above."""
    joined: list[Line] = []
    last_number = 0
    for line in lines:
        above = joined[-1] if joined and line.number == last_number + 1 else None
        if above and _carries_on(above, line):
            above.text += f" {line.text}"
        else:
            joined.append(line)
        last_number = line.number
    return joined


def _carries_on(above: Line, line: Line) -> bool:
    is_unfinished = above.marked and len(above.text) < FAR_TOO_LONG and not above.text.endswith(SENTENCE_ENDS)
    was_wrapped = len(above.text) > _NARROWEST_PAGE or line.text.endswith("?")
    return is_unfinished and was_wrapped and not line.marked and line.text[:1].islower()
