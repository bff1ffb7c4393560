"""Delimited text as rows that know their line."""

import csv
import re
from collections.abc import Iterator, Sequence

from decks.format.syntax import ODD_SPACES
from decks.source.report import Report

DELIMITERS = "\t;,|"
BAD_QUOTES = 'has a quote out of place; put the whole cell in quotes and write a quote inside it as ""'
QUOTED_CELL = re.compile(r'"((?:[^"]++|"")*+)"')

Row = tuple[int, list[str]]
"""A line, counting from 1, and the cells that start on it."""

_MAX_LINE = 50_000
# In prose a space follows a comma, and between cells none does.
_BETWEEN_CELLS = re.compile(r'[^\d\s][,;]\S|\d[,;][^\d\s]|"\t|\t"')
_TAB_CELL = re.compile(rf"(?<![^\t\n]){QUOTED_CELL.pattern}(?![^\t\n])")


def read_rows(lines: Sequence[str], first: int, delimiter: str, report: Report) -> Iterator[Row]:
    """Each row that holds something, from the line numbered `first` on."""
    text = "\n".join(lines[first - 1 :])
    unpadded = _unpadded(text, delimiter)
    literal = delimiter == "\t" and _quotes_are_text(unpadded)
    body = (text if literal else unpadded).split("\n")
    done = 0
    while done < len(body):
        start = done
        # Strict, or else a quote left open would swallow the rows after it.
        rest = (body[index] + "\n" for index in range(start, len(body)))
        try:
            reader = csv.reader(rest, delimiter=delimiter, strict=True, quotechar=None if literal else '"')
            for cells in reader:
                if "".join(cells).strip():
                    yield first + done, cells
                done = start + reader.line_num
        except csv.Error as error:
            too_long = "has a cell far past the length limit; shorten it, or close its quotes"
            report.add(first + done, f"this row {too_long if 'limit' in str(error) else BAD_QUOTES}")
            done += 1


def filled_lines(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The number of each line that holds something, and that without any empty cells round it."""
    stripped = (line.strip().strip(f'{DELIMITERS} "') for line in lines)
    return ((number, line) for number, line in enumerate(stripped, 1) if line)


def cells_of(line: str, delimiter: str) -> list[str]:
    """Of one line, whatever is wrong with its quotes."""
    cells = next(csv.reader([line[:_MAX_LINE]], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip().strip('"') for cell in cells]


def is_several_cells(line: str) -> bool:
    line = line.strip().strip(f"{DELIMITERS} ")
    return bool(_BETWEEN_CELLS.search(line)) and not QUOTED_CELL.fullmatch(line)


def _quotes_are_text(text: str) -> bool:
    """Tab-separated text is often written with no quoting at all, which shows in a quote left bare."""
    quoted = _TAB_CELL.findall(text)
    if any('""' in cell for cell in quoted):
        return False
    rest = _TAB_CELL.sub("", text)
    opens_a_cell = re.search(r'(?<![^\t\n])"', rest)
    return bool(opens_a_cell) or ('"' in rest and not any("\n" in cell or "\t" in cell for cell in quoted))


def _unpadded(text: str, delimiter: str) -> str:
    """Without spaces around quoted cells, which csv would take for text or for an error."""
    inside, spaces = rf"[^\n{re.escape(delimiter)}]", f"[ {ODD_SPACES}]*+"
    return re.sub(rf'(?<!{inside}){spaces}("(?:[^"]++|"")*+"){spaces}(?!{inside})', r"\1", text)
