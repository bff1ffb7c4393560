"""Reading rows straight from a database file's pages, as laid out in SQLite's "Database File Format".

SQL finds rows from the first page down, so one bad page can hide a whole table, or every table. Here each
page is read by itself. Deleted rows don't come back: their pages were zeroed, and only listed cells are read.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from server.store.tables import PAGE_BYTES, Value

Record = tuple[Value, ...]

_FILE_HEADER_BYTES = 100
_INNER_INDEX, _LEAF_INDEX, _LEAF_TABLE = 2, 10, 13
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT = 7
_FIRST_TEXT = 13
_GARBLED = (IndexError, ValueError, struct.error)


def records(file: BinaryIO) -> Iterator[Record]:
    """Every row of a table and entry of an index. A value that can't be read whole is None."""
    number = 1
    while page := _page(file, number):
        header = _FILE_HEADER_BYTES if number == 1 else 0
        with suppress(*_GARBLED):
            kind, _, cells = struct.unpack_from(">BHH", page, header)
            if kind in (_INNER_INDEX, _LEAF_INDEX, _LEAF_TABLE):
                pointers = header + (12 if kind == _INNER_INDEX else 8)
                for start in struct.unpack_from(f">{cells}H", page, pointers):
                    with suppress(*_GARBLED):
                        yield _record(_payload(file, page, kind, start))
        number += 1


def _page(file: BinaryIO, number: int) -> bytes:
    """Empty past the end."""
    file.seek((number - 1) * PAGE_BYTES)
    return file.read(PAGE_BYTES)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    value = 0
    for end in range(at + 1, at + 9):
        value = value << 7 | data[end - 1] & 0x7F
        if data[end - 1] < 0x80:
            return value, end
    return value << 8 | data[at + 8], at + 9


def _payload(file: BinaryIO, page: bytes, kind: int, at: int) -> bytes:
    """A cell's bytes, as far as its chain of overflow pages goes."""
    size, at = _varint(page, at + 4 if kind == _INNER_INDEX else at)
    if kind == _LEAF_TABLE:
        _, at = _varint(page, at)
    most = PAGE_BYTES - 35 if kind == _LEAF_TABLE else (PAGE_BYTES - 12) * 64 // 255 - 23
    if size <= most:
        return page[at : at + size]
    least = (PAGE_BYTES - 12) * 32 // 255 - 23
    here = least + (size - least) % (PAGE_BYTES - 4)
    here = here if here <= most else least
    payload, link, seen = bytearray(page[at : at + here]), page[at + here : at + here + 4], {0}
    while len(payload) < size and (following := int.from_bytes(link)) not in seen:
        seen.add(following)
        overflow = _page(file, following)
        link = overflow[:4]
        payload += overflow[4:]
    return bytes(payload[:size])


def _record(payload: bytes) -> Record:
    body, at = _varint(payload, 0)
    kinds = []
    while at < body:
        kind, at = _varint(payload, at)
        kinds.append(kind)
    values = []
    for kind in kinds:
        size = 8 if kind == _FLOAT else _INTEGER_BYTES.get(kind, max(0, (kind - 12) // 2))
        data = payload[body : body + size]
        values.append(_value(kind, data) if len(data) == size else None)
        body += size
    return tuple(values)


def _value(kind: int, data: bytes) -> Value:
    if kind in _INTEGER_BYTES:
        return int.from_bytes(data, signed=True)
    if kind == _FLOAT:
        return float(struct.unpack(">d", data)[0])
    if kind >= _FIRST_TEXT and kind % 2:
        with suppress(UnicodeDecodeError):
            return data.decode()
    return _CONSTANTS.get(kind)
