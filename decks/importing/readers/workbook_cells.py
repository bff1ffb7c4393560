"""A workbook's cells as text. This runs as a process of its own, which reads stdin and prints JSON.

The library lays out every sheet in full, so one cell in a far corner can ask for more memory than there is,
and that ends the process without an exception to catch.
"""

import contextlib
import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def main(megabytes: int, max_characters: int) -> None:
    # Windows has no such limit and macOS may decline it, which leaves the limit on time.
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = []
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        rows = workbook.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
        text = "\n".join("\t".join(map(_quoted, row)).rstrip("\t") for row in rows)
        max_characters -= len(text)
        if max_characters < 0:
            raise MemoryError
        sheets.append((about.name, about.visible == SheetVisibleEnum.Visible, text))
    json.dump(sheets, sys.stdout)


def _quoted(cell: object) -> str:
    """As in tab-separated text, with each row kept to one line."""
    text = " ".join((f"{cell:.15g}" if isinstance(cell, float) else str(cell)).split())
    return '"' + text.replace('"', '""') + '"' if text else ""


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
