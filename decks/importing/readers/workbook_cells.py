"""A workbook's cells as its sheets show them.

The library gives each cell's value. What is hidden, and how a number looks, is read from the XML beside it.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal, localcontext
from xml.etree.ElementTree import Element, parse

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from decks.source.limits import MAX_BYTES, MAX_UNPACKED_MEGABYTES
from decks.source.report import Report

_BUILT_IN_FORMATS = {"0": "General", "1": "0", "2": "0.00", "9": "0%", "10": "0.00%", "49": "General"}
# An invisible mark on a value whose look is unknown, by which to find it again in a card.
_UNKNOWN = "\u2063"


@dataclass(slots=True)
class Sheet:
    """Rows and columns count from 1. `formatted` has each row's cells whose look is unknown, by name."""

    name: str
    visible: bool = True
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    hidden: dict[str, tuple[int, str]] = field(default_factory=dict)
    formatted: dict[int, dict[str, str]] = field(default_factory=dict)


# A sheet's name, its hidden rows, its hidden columns, and the text of cells that don't show their bare value.
_Looks = tuple[str, set[int], set[int], dict[tuple[int, int], str]]


def read_sheets(data: bytes, report: Report) -> list[Sheet]:
    """Run it isolated: one cell in a far corner makes the library ask for more memory than there is."""
    fix = "save the list as .xlsx or CSV UTF-8"
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) <= MAX_UNPACKED_MEGABYTES << 20:
            return list(_sheets(archive, CalamineWorkbook.from_filelike(io.BytesIO(data))))
    except MemoryError:
        raise
    # A damaged file fails in many ways, of which the libraries name only some.
    except Exception as error:
        if "limit exceeded" in str(error):
            raise MemoryError from None
        message = f"is a Word document, a zip archive or a damaged workbook; {fix}"
        raise report.fatal(1, message, "not_a_list") from None
    message = f"unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB; save its sheet as CSV UTF-8"
    raise report.fatal(1, message, "too_large")


def _sheets(archive: zipfile.ZipFile, book: CalamineWorkbook) -> Iterator[Sheet]:
    about = {sheet.name: sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet}
    size = 0
    looks = _ods_looks if "content.xml" in archive.namelist() else _xlsx_looks
    for name, hidden_rows, hidden_columns, shown in (found for found in looks(archive) if found[0] in about):
        sheet = Sheet(name, about[name].visible == SheetVisibleEnum.Visible)
        rows = enumerate(book.get_sheet_by_name(name).to_python(skip_empty_area=False), 1)
        values = {(row, at): cell for row, cells in rows for at, cell in enumerate(cells, 1) if cell != ""}
        for (row, column), value in sorted((values | shown).items()):
            text = str(value).upper() if isinstance(value, bool) else " ".join(str(value).split())
            if (size := size + len(text)) > MAX_BYTES:
                raise MemoryError
            if text and (row in hidden_rows or column in hidden_columns):
                what = f"row {row}" if row in hidden_rows else f"column {_letters(column)}"
                sheet.hidden.setdefault(what, (row, text))
            elif text:
                if text == _UNKNOWN:
                    text = f"{values.get((row, column), '=0')}{_UNKNOWN}"
                    sheet.formatted.setdefault(row, {})[f"{_letters(column)}{row}"] = text
                sheet.rows.setdefault(row, {})[column] = text
        if sheet.rows:
            yield sheet


def _xlsx_looks(archive: zipfile.ZipFile) -> Iterator[_Looks]:
    links = {link.get("Id"): link.get("Target", "") for link in _xml(archive, "xl/_rels/workbook.xml.rels")}
    styles = _xml(archive, "xl/styles.xml")
    custom = {form.get("numFmtId"): form.get("formatCode") for form in styles.iterfind("{*}numFmts/*")}
    ids = (style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/*"))
    formats = {str(n): custom.get(key) or _BUILT_IN_FORMATS.get(key, "") for n, key in enumerate(ids)}
    for sheet in _xml(archive, "xl/workbook.xml").iterfind("{*}sheets/*"):
        xml = _xml(archive, "xl/" + links[_get(sheet, "id")].removeprefix("/xl/"))
        hidden = (span.attrib for span in xml.iterfind("{*}cols/*") if span.get("hidden") in ("1", "true"))
        columns = {n for span in hidden for n in range(int(span["min"]), int(span["max"]) + 1)}
        row, rows, shown = 0, set(), {}
        for cells in xml.iterfind("{*}sheetData/*"):
            row, column = int(cells.get("r", row + 1)), 0
            rows |= {row} if cells.get("hidden") in ("1", "true") else set()
            for cell in cells:
                column = _number(cell.get("r", "").rstrip("0123456789")) or column + 1
                value, holds = cell.findtext("{*}v"), cell.get("t", "n")
                if value and holds in ("n", "e"):
                    form = formats.get(cell.get("s", "0"), "General")
                    shown[row, column] = value if holds == "e" else _number_as_shown(value, form)
                elif holds == "d" or (holds == "n" and cell.find("{*}f") is not None):
                    shown[row, column] = _UNKNOWN
        yield sheet.get("name", ""), rows, columns, shown


def _number_as_shown(value: str, form: str) -> str:
    """Dates, money and thousands look different in each country, and the file names none."""
    if form.lower() in ("general", "@"):
        return f"{float(value):.{15 if float(value).is_integer() else 10}g}"
    if not (simple := re.fullmatch(r"(0+)(?:\.(0+))?\\?( ?%)?", form)):
        return _UNKNOWN
    digits, decimals, percent = simple.groups("")
    with localcontext(rounding=ROUND_HALF_UP):
        number = Decimal(f"{float(value) * (100 if percent else 1):.15g}")
        return f"{number:0{len(digits)}.{len(decimals)}f}{percent}"


def _ods_looks(archive: zipfile.ZipFile) -> Iterator[_Looks]:
    for table in _xml(archive, "content.xml").iterfind(".//{*}spreadsheet/{*}table"):
        rows = list(_spans(table, ".//{*}table-row", "rows"))
        columns = _spans(table, ".//{*}table-column", "columns")
        hidden_rows, hidden_columns = (
            {n for part, span in parts if _get(part, "visibility") in ("collapse", "filter") for n in span}
            for parts in (rows, columns)
        )
        shown = {
            (row, column): " ".join("".join(line.itertext()) for line in cell.iterfind("{*}p"))
            for cells, row_span in rows
            for cell, column_span in _spans(cells, "*", "columns")
            if _get(cell, "value-type") not in ("", "string")
            for row in row_span
            for column in column_span
        }
        yield _get(table, "name"), hidden_rows, hidden_columns, shown


def _spans(parent: Element, path: str, unit: str) -> Iterator[tuple[Element, range]]:
    """OpenDocument writes like rows or cells once, with how many there are."""
    span = range(1)
    for part in parent.iterfind(path):
        span = range(span.stop, span.stop + int(_get(part, f"number-{unit}-repeated") or 1))
        yield part, span


def _xml(archive: zipfile.ZipFile, name: str) -> Element:
    found = next((member for member in archive.namelist() if member.lower() == name.lower()), None)
    return parse(archive.open(found)).getroot() if found else Element("")


def _get(element: Element, name: str) -> str:
    """An attribute, in whichever namespace. The last one is the most exact."""
    return next((value for key, value in reversed(element.attrib.items()) if key.endswith("}" + name)), "")


def _number(letters: str) -> int:
    return 26 * _number(letters[:-1]) + ord(letters[-1]) - ord("A") + 1 if letters else 0


def _letters(number: int) -> str:
    return _letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""
