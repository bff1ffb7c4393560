"""Delimited text as rows that know their line."""

import csv
import re
from collections.abc import Iterator, Sequence

from decks.format.syntax import ODD_SPACES
from decks.report import Report

BAD_QUOTES = 'has a quote out of place; put the whole cell in quotes and write a quote inside it as ""'


def read_rows(
    lines: Sequence[str], first: int, delimiter: str, report: Report
) -> Iterator[tuple[int, list[str]]]:
    """The line and cells of each row that holds something, from the line numbered `first` on."""
    body = _unpadded("\n".join(lines[first - 1 :]), delimiter).split("\n")
    done = 0
    while done < len(body):
        start = done
        # Strict, or else a quote left open would swallow the rows after it.
        rest = (body[index] + "\n" for index in range(start, len(body)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True)
        try:
            for cells in reader:
                if "".join(cells).strip():
                    yield first + done, cells
                done = start + reader.line_num
        except csv.Error as error:
            too_long = "has a cell far past the length limit; shorten it, or close its quotes"
            report.add(first + done, f"this row {too_long if 'limit' in str(error) else BAD_QUOTES}")
            done += 1


def _unpadded(text: str, delimiter: str) -> str:
    """Without spaces around quoted cells, which csv would take for text or for an error."""
    inside, spaces = rf"[^\n{re.escape(delimiter)}]", f"[ {ODD_SPACES}]*+"
    return re.sub(rf'(?<!{inside}){spaces}("(?:[^"]++|"")*+"){spaces}(?!{inside})', r"\1", text)
